import type { Owner } from '../../core/identity';
import type { Draft } from '../../core/model';
import { type Measures, type PreflightFailure, secretFailures } from '../../core/preflight';

/** Every rule that the draft fails. It is asked for each verdict, so it must stay a few lookups. */
export async function preflight(draft: Draft & Owner, measures: Measures, _tabId: number): Promise<PreflightFailure[]> {
  return secretFailures(draft.title, measures);
}
