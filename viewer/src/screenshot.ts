import { labelCanvas } from "./picture/overlays/labels.ts";

/** The picture with its labels, as a PNG. WebGL keeps a picture only until the script that drew it ends. */
export function screenshotOf(picture: HTMLCanvasElement): Promise<Blob> {
  const labels = labelCanvas();
  const { width, height } = picture.width < (labels?.width ?? 0) && labels ? labels : picture;
  const sheet = new OffscreenCanvas(width, height);
  const context = sheet.getContext("2d");
  for (const canvas of [picture, labels]) if (canvas) context?.drawImage(canvas, 0, 0, width, height);
  return sheet.convertToBlob();
}
