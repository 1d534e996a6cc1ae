/**
 * Gives a function that has `work` done: at once if it has rested for `restMs`, or else once when it has. So work
 * never overlaps or piles up, and the last call is never lost.
 */
export function throttle(restMs: number, work: () => void | Promise<void>): () => void {
  let busy = false;
  let wanted = false;
  async function drain(): Promise<void> {
    busy = true;
    while (wanted) {
      wanted = false;
      try {
        await work();
      } catch (error) {
        console.error(error);
      }
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    busy = false;
  }
  return () => {
    wanted = true;
    if (!busy) void drain();
  };
}
