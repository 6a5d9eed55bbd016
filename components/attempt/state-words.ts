import type { Attempt } from '../../core/model';
import { keyFor, t } from '../../locales/translate';
import { formatDateTime } from '../format';

export function stateWords({ state, post }: Attempt): string {
  return state === 'scheduled' && post?.dueAt
    ? t('scheduledFor', formatDateTime(post.dueAt))
    : t(keyFor('state', state));
}
