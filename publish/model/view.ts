import type { Attempt, Draft, Post, ReadProblem } from '../../core/model';
import type { PageDescription } from '../../core/page-description';
import type { PreflightFailure } from '../../core/preflight';

/** What a page needs to know once: how to read this platform's editor. */
export interface Setup {
  name: string;
  page: PageDescription;
  passive: boolean;
  /** Whether to write the contract for scripts. */
  contract: boolean;
}

export type Verdict =
  /** The account's list is being read; a press waits for it. */
  | { kind: 'checking' }
  | { kind: 'update' }
  | { kind: 'locked'; attempt: Attempt }
  | { kind: 'duplicate'; post: Post }
  | { kind: 'preflight'; failures: PreflightFailure[] }
  | {
      kind: 'ready';
      /** Lets one press through without asking. It becomes the attempt's id. */
      permit?: string;
      /** Why the platform's own list could not be consulted. */
      unchecked?: ReadProblem;
      /** The user chose to publish in spite of a stop. */
      overridden?: boolean;
    };

/** Everything that one frame shows and enforces. The background sends a new one whenever it changes. */
export interface View {
  /** Grows with every view, so that a late one can be dropped. */
  serial: number;
  /** The draft that the verdict is about. */
  draft?: Draft;
  verdict?: Verdict;
  /** The revision of the body that the verdict is about. */
  revision?: number;
  /** The latest attempt made in this tab, until the user closes it. */
  result?: Attempt;
  /** This frame has nothing to do: another holds the editor, or the guard is switched off. */
  idle?: boolean;
  /** Whether there is a page of the user's posts to open. */
  hasPostsPage?: boolean;
}

/** How much of the editor the guard has found. */
export type Arming = 'armed' | 'no-title' | 'no-control' | 'nothing' | 'update' | 'not-editor';

/** Whether a verdict about one draft holds for another. */
export function verdictHolds(view: View, draft: Omit<Draft, 'body'>, revision: number): boolean {
  const judged = view.draft;
  return (
    judged?.editorId === draft.editorId &&
    judged.title === draft.title &&
    judged.draftId === draft.draftId &&
    judged.qualifier === draft.qualifier &&
    (view.revision ?? -1) >= revision
  );
}
