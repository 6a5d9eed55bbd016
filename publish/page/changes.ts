/** Keeps what the page changes after a press, until it is read. */
export class ChangeLog {
  readonly #observer = new MutationObserver((records) => {
    this.#records.push(records);
    this.onChange?.();
  });
  #records: MutationRecord[][] = [];
  onChange?: () => void;

  start(): void {
    this.#observer.observe(document, {
      subtree: true,
      childList: true,
      attributeFilter: ['class', 'style', 'open', 'hidden'],
    });
  }

  take(): MutationRecord[] {
    return [...this.#records.splice(0), this.#observer.takeRecords()].flat();
  }

  stop(): void {
    this.#observer.disconnect();
    this.#records = [];
  }
}
