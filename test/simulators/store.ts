import type { Account, Post, PostState } from './types';

export interface Row extends Post {
  /** Copies made by a repeated publish share it. */
  draftId: string;
  /** What the editor last saved, which a published post does not show until it is updated. */
  saved: { title: string; body: string };
  /** Not yet in lists. */
  lagging?: boolean;
  /** The site claimed to have published this draft. */
  vanished?: boolean;
}

export interface Addressing {
  /** From a number that is never given twice. */
  ids(serial: number): { id: string; draftId: string };
  url(id: string, account: Account): string;
}

let serial = 0;

export class Store {
  #rows = new Map<string, Row>();

  constructor(private readonly addressing: Addressing) {}

  clear() {
    this.#rows.clear();
  }

  all(): Row[] {
    return [...this.#rows.values()];
  }

  get(id: string): Row | undefined {
    return this.#rows.get(id);
  }

  byDraft(draftId: string, account?: Account): Row | undefined {
    return this.all().find((row) => row.draftId === draftId && row.account === account);
  }

  add({ title = '', body = '', ...rest }: Pick<Post, 'state' | 'account'> & Partial<Row>): Row {
    const ids = this.addressing.ids(++serial);
    const row = {
      ...ids,
      url: this.addressing.url(ids.id, rest.account),
      at: Date.now(),
      title,
      body,
      saved: { title, body },
      ...rest,
    };
    this.#rows.set(row.id, row);
    return row;
  }

  save(row: Row, saved: Row['saved']) {
    row.saved = saved;
    if (row.state === 'draft') Object.assign(row, saved);
  }

  /**
   * Nobody knows what the real sites do with a second publish of one draft. The guard has to withstand the worst,
   * another post, but no figure for the harm done without it may count that one.
   */
  publish(draft: Row, state: PostState, lagging: boolean): Row {
    const { account, draftId, saved } = draft;
    const row = draft.state === 'draft' ? draft : this.add({ state, account, draftId, isAssumed: true });
    return Object.assign(row, saved, { state, lagging, vanished: false, at: Date.now() });
  }

  /** Newest first. */
  list(account: Account | undefined, states: PostState[]): Row[] {
    return this.all()
      .filter((row) => row.account === account && states.includes(row.state) && !row.lagging)
      .reverse()
      .sort((a, b) => b.at - a.at);
  }
}
