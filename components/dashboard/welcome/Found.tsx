import type { JSX } from 'preact';
import { isPublished } from '../../../core/identity';
import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { useLive } from '../../use-live';
import { Panel } from '../parts/panels';
import { useCatalog } from '../use-catalog';
import { useGroups } from '../use-groups';
import { plural } from '../words';

/** Lists that are still being read, or whose bodies are, may hold more. */
async function isReading(): Promise<boolean> {
  const [lists, bodies] = await Promise.all([
    db.lists.filter(({ walk }) => walk !== undefined).count(),
    db.posts.orderBy('[platform+account+bodyDue]').first(),
  ]);
  return lists > 0 || bodies !== undefined;
}

/** What the first read of the user's lists has shown. */
export function Found(): JSX.Element | null {
  const count = useCatalog()?.filter((entry) => entry.source === 'platform' && isPublished(entry)).length;
  const open = useGroups()?.filter(({ state }) => state === 'open').length;
  const isPartial = useLive(isReading);
  if (!count || open === undefined) return null;
  const hint = open > 0 ? plural('foundGroups', open) : t(isPartial ? 'foundNoneYet' : 'foundNone');
  return (
    <Panel heading={plural('foundPosts', count)} hint={hint}>
      {open > 0 && (
        <div class="actions">
          <a class="button" href="#duplicates">
            {t('seeDuplicates')}
          </a>
        </div>
      )}
    </Panel>
  );
}
