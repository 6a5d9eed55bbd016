import type { ControlSigns } from '../../core/page-description';
import type { Http } from '../support/platform';

export interface SavedDraft {
  id: string;
  title: string;
  /** The date that the author gave it, which it would keep when published. */
  fixedAt?: number;
}

/** What scheduling needs to know of a platform. It holds no policy. */
export interface DraftSource {
  /** One page of the account's drafts, counted from 1. It throws where drafts may be hidden from this reader. */
  readDrafts(http: Http, account: string, page: number): Promise<{ drafts: SavedDraft[]; more: boolean }>;
  draftUrl(draftId: string): string;
  /** What reveals the final control, where the guard's description does not say. */
  opener?: ControlSigns;
  /** One page of the ids of a series' posts, where the platform itself knows series. */
  readSeries?(http: Http, account: string, pageId: string, page: number): Promise<{ ids: string[]; more: boolean }>;
}
