import type { PreflightFailure } from '../../../core/preflight';
import type { Candidate } from '../../../publish/background/hooks';
import type { Feature } from '../../feature';
import { findSecrets, maskSecrets, scanDraft } from '../model/scan';

async function check({ draft, measures }: Candidate): Promise<PreflightFailure[]> {
  return [
    ...(await findSecrets(draft.title)).map((hit) => ({ rule: 'secret' as const, hit, inTitle: true })),
    ...measures.secrets.map((hit) => ({ rule: 'secret' as const, hit, inTitle: false })),
  ];
}

export const feature: Feature = {
  guardHooks: { scan: ({ text, unshown }) => scanDraft(text, unshown, Date.now()), check, mask: maskSecrets },
};
