import { socketAddress } from "../token.ts";
import type { Answer, Draft, EditLink, Request } from "./messages.ts";
import { word } from "./words.ts";

const retryMs = 500;
/** The engine has the same limit, and hangs up on a message that is well beyond it. */
const largestUpload = 64 * 2 ** 20;

type Message = { draft: Draft } | { id: number; answer: Answer };

const refusal = (english: string): Answer => ({ refusal: { message: word(english) } });

/** The editor of the program that served this page. While it is open, it connects again whenever it is cut off. */
export class RemoteEditLink implements EditLink {
  private readonly address: string;
  private socket?: WebSocket;
  private retry?: ReturnType<typeof setTimeout>;
  private onDraft?: (draft: Draft | undefined) => void;
  private readonly asked = new Map<number, (answer: Answer) => void>();
  private lastId = 0;

  constructor(address = socketAddress("/edit")) {
    this.address = address;
  }

  open(onDraft: (draft: Draft | undefined) => void): void {
    this.close();
    this.onDraft = onDraft;
    this.connect();
  }

  close(): void {
    clearTimeout(this.retry);
    const { socket } = this;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    this.cutOff();
  }

  request(request: Request): Promise<Answer> {
    return this.ask((id) => JSON.stringify({ ...request, id }));
  }

  async upload(file: File): Promise<Answer> {
    if (file.size > largestUpload) return refusal("The file is larger than 64 MB. Export it with less detail.");
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return refusal("The file cannot be read. Choose it again.");
    return this.ask((id) => new Blob([JSON.stringify({ id, op: "upload", name: file.name }), "\n", bytes]));
  }

  /** Nothing is sent twice: an edit whose answer was lost may have been made, and the next draft shows whether. */
  private ask(write: (id: number) => string | Blob): Promise<Answer> {
    const { socket } = this;
    if (!socket || socket.readyState > WebSocket.OPEN) return Promise.resolve(refusal("The engine cannot be reached."));
    const id = ++this.lastId;
    const message = write(id);
    const send = () => {
      socket.send(message);
    };
    if (socket.readyState === WebSocket.OPEN) send();
    else socket.addEventListener("open", send);
    return new Promise((resolve) => this.asked.set(id, resolve));
  }

  private connect(): void {
    this.socket = new WebSocket(this.address);
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.hear(JSON.parse(data) as Message);
    };
    this.socket.onclose = () => {
      this.retry = setTimeout(() => {
        this.connect();
      }, retryMs);
      this.cutOff();
    };
  }

  private hear(message: Message): void {
    if ("draft" in message) {
      this.onDraft?.(message.draft);
    } else {
      this.asked.get(message.id)?.(message.answer);
      this.asked.delete(message.id);
    }
  }

  private cutOff(): void {
    this.socket = undefined;
    for (const settle of this.asked.values()) settle(refusal("The engine cannot be reached."));
    this.asked.clear();
    this.onDraft?.(undefined);
  }
}
