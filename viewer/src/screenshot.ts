import { labelCanvas } from "./picture/overlays/labels.ts";

/** In the bottom right corner, where the page has it. */
function addCredit(context: OffscreenCanvasRenderingContext2D, credit: string): void {
  const { width, height } = context.canvas;
  const size = Math.max(11, Math.round((11 * width) / innerWidth));
  Object.assign(context, { font: `${size}px system-ui, sans-serif`, textBaseline: "middle" });
  const length = context.measureText(credit).width + size;
  context.fillStyle = "#ffffffcc";
  context.fillRect(width - length, height - 1.5 * size, length, 1.5 * size);
  context.fillStyle = "#18222e";
  context.fillText(credit, width - length + size / 2, height - 0.7 * size);
}

/** The picture with its labels and credit, as a PNG. WebGL keeps a picture only until the script that drew it ends. */
export function screenshotOf(picture: HTMLCanvasElement, credit?: string): Promise<Blob> {
  const labels = labelCanvas();
  const { width, height } = picture.width < (labels?.width ?? 0) && labels ? labels : picture;
  const sheet = new OffscreenCanvas(width, height);
  const context = sheet.getContext("2d");
  for (const canvas of [picture, labels]) if (canvas) context?.drawImage(canvas, 0, 0, width, height);
  if (context && credit) addCredit(context, credit);
  return sheet.convertToBlob();
}
