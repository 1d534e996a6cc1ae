import type { EngineListener } from "./engine.ts";
import type { Notices } from "./talk.ts";

type Message = { notices: Partial<Notices> } | { driver: number } | { id: number; answer: unknown };

/** The text that passes between a page and its engine, wherever that runs. */
export class Conversation {
  private readonly asked = new Map<number, (answer: unknown) => void>();
  private lastQuestion = 0;

  /** `send` is given the question's text. */
  ask<Answer>(topic: string, details: object, send: (text: string) => void): Promise<Answer | null> {
    const id = ++this.lastQuestion;
    send(JSON.stringify({ ...details, ask: topic, id }));
    return new Promise((resolve) => this.asked.set(id, resolve as (answer: unknown) => void));
  }

  hear(text: string, listener: EngineListener): void {
    const message = JSON.parse(text) as Message;
    if ("notices" in message) {
      listener.onNotices(message.notices);
    } else if ("driver" in message) {
      listener.onDriver(message.driver);
    } else {
      this.asked.get(message.id)?.(message.answer);
      this.asked.delete(message.id);
    }
  }

  /** The engine has gone, so every open question gets null. */
  end(): void {
    for (const settle of this.asked.values()) settle(null);
    this.asked.clear();
  }
}
