import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isPublished } from '../../core/identity';
import type { Post } from '../../core/model';
import { type Group, markIntended } from '../../history/copies/groups';
import { keyFor, t } from '../../locales/translate';
import { platformById, platformName } from '../../platforms/support/lookup';
import { ask } from '../../runtime/client';
import { db } from '../../runtime/database';
import { formatDateTime } from '../format';
import { Icon } from '../Icon';
import { PostLink } from '../PostLink';
import { Empty, Loading } from './parts/panels';
import { More, StatePill } from './parts/tables';
import { useTask } from './parts/task';
import { useGroups } from './use-groups';
import { plural } from './words';

const PAGE_GROUPS = 20;
/** A feed that ran away can leave hundreds of copies, and each costs a read. */
const MAX_SHOWN_COPIES = 20;

function deleteUrlOf(post: Post): string | undefined {
  const platform = platformById(post.platform);
  const url = platform?.deleteUrl?.(post) ?? platform?.postsUrl(post.account);
  return url && /^https?:\/\//i.test(url) ? url : undefined;
}

async function checkAgain(posts: Post[]): Promise<string | undefined> {
  const published = posts.filter(isPublished);
  for (const { platform, id } of published) {
    const { problem } = await ask('check-post', { platform, id });
    if (problem) return t('unreadable', platformName(platform), t(keyFor('problem', problem)));
  }
  const after = await db.posts.bulkGet(published.map(({ platform, id }) => [platform, id]));
  return after.every((post) => post && isPublished(post)) ? t('copiesStillThere') : undefined;
}

function Copy({ post, group, onOpen }: { post: Post; group: Group; onOpen(): void }): JSX.Element {
  const isGone = !isPublished(post);
  const deleteUrl = deleteUrlOf(post);
  return (
    <li class={isGone ? 'copy gone' : 'copy'}>
      <div>
        <PostLink title={post.title} url={isGone ? undefined : post.url} />
        <p class="muted small">{formatDateTime(post.at)}</p>
      </div>
      {isGone ? (
        <span class="pill ok">✓ {t('post_gone')}</span>
      ) : (
        post.state !== 'live' && <StatePill state={post.state} />
      )}
      {post === group.keep && group.state !== 'intended' && <span class="pill">{t('copyKeep')}</span>}
      {!isGone && deleteUrl && group.state === 'open' && (
        <a
          class={post === group.keep ? 'muted small' : 'button'}
          href={deleteUrl}
          target="_blank"
          rel="noreferrer"
          onClick={onOpen}
        >
          {t('copyOpen')}
        </a>
      )}
    </li>
  );
}

function GroupEntry({ group }: { group: Group }): JSX.Element {
  const { keep, state } = group;
  const task = useTask();
  const hasLeft = useRef(false);
  const posts = group.posts.filter((post, at) => post === keep || at >= group.posts.length - MAX_SHOWN_COPIES);
  const check = (): void => task.run(() => checkAgain(posts));
  // Whoever comes back from the platform has probably deleted something.
  useEffect(() => {
    const onReturn = (): void => {
      if (document.hidden || !hasLeft.current) return;
      hasLeft.current = false;
      check();
    };
    document.addEventListener('visibilitychange', onReturn);
    return () => document.removeEventListener('visibilitychange', onReturn);
  });
  const count = group.posts.filter(isPublished).length;
  const heading =
    state === 'settled' ? t('copiesSettled') : plural(state === 'open' ? 'copies' : 'copiesIntended', count);
  return (
    <li class="attempt-entry">
      <div class="entry">
        <Icon tone={state === 'open' ? 'warn' : state === 'settled' ? 'ok' : 'plain'} />
        <div>
          <strong>{heading}</strong>
          <p class="muted small">{platformName(keep.platform)}</p>
        </div>
      </div>
      <ul class="copies">
        {posts.map((post) => (
          <Copy key={post.id} post={post} group={group} onOpen={() => Object.assign(hasLeft, { current: true })} />
        ))}
      </ul>
      {state !== 'settled' && (
        <div class="actions">
          <button
            type="button"
            onClick={({ detail }) => detail > 1 || task.write(() => markIntended(group, state === 'open'))}
          >
            {t(state === 'open' ? 'copiesAreIntended' : 'copiesNotIntended')}
          </button>
          {state === 'open' && (
            <button type="button" aria-disabled={task.isBusy} onClick={check}>
              {t('checkAgain')}
            </button>
          )}
        </div>
      )}
      {task.status}
    </li>
  );
}

const keyOf = ({ posts: [first] }: Group): string => `${first?.platform} ${first?.id}`;

export function Duplicates(): JSX.Element {
  const groups = useGroups();
  const [limit, setLimit] = useState(PAGE_GROUPS);
  // Those that were open when the page opened come first, and none moves while the user is at work on it.
  const wasOpen = useRef(new Map<string, boolean>()).current;
  if (!groups) return <Loading />;
  if (groups.length === 0) return <Empty glyph="copy" heading={t('duplicatesNone')} hint={t('duplicatesNoneHint')} />;
  for (const group of groups) if (!wasOpen.has(keyOf(group))) wasOpen.set(keyOf(group), group.state === 'open');
  const rank = (group: Group): number => Number(wasOpen.get(keyOf(group)));
  const shown = groups.toSorted((a, b) => rank(b) - rank(a)).slice(0, limit);
  return (
    <>
      <ul class="attention">
        {shown.map((group) => (
          <GroupEntry key={keyOf(group)} group={group} />
        ))}
      </ul>
      {groups.length > PAGE_GROUPS && (
        <More shown={shown.length} total={groups.length} onMore={() => setLimit(limit + PAGE_GROUPS)} />
      )}
    </>
  );
}
