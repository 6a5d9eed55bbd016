import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ListPreview } from '../../core/site';
import { keyFor, t } from '../../locales/translate';

interface Props {
  value: string;
  onChange(value: string): void;
  preview(url: string): Promise<ListPreview | undefined>;
}

const TYPING_PAUSE_MS = 700;

/** The address that was typed, if it is one of this site's. */
export function listAddress(typed: string): string | undefined {
  const text = typed.trim().replace(new RegExp(`^(?=${location.hostname})`, 'i'), '//');
  const url = text && !/\s/.test(text) && URL.canParse(text, location.href) ? new URL(text, location.href) : undefined;
  return url?.origin === location.origin ? url.href : undefined;
}

function Preview({ found }: { found: ListPreview }): JSX.Element {
  if ('problem' in found) return <p class="note">{t('teachListUnread', t(keyFor('problem', found.problem)))}</p>;
  if (found.count === 0) return <p class="note">{t('teachListEmpty')}</p>;
  return (
    <div class="post small">
      <strong>{t('teachListFound', found.count)}</strong>
      {found.titles.map((title) => (
        <span key={title} class="clipped">
          {title}
        </span>
      ))}
      <span class="muted">{t(found.more ? 'teachListPaged' : 'teachListPartial')}</span>
    </div>
  );
}

/** The address of the user's posts, with what a read of it finds. */
export function ListField({ value, onChange, preview }: Props): JSX.Element {
  const [read, setRead] = useState<{ url: string; found?: ListPreview }>();
  const url = listAddress(value);
  useEffect(() => {
    if (!url) return undefined;
    const timer = setTimeout(() => preview(url).then((found) => setRead({ url, found })), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [url]);
  return (
    <>
      <label>
        <strong>{t('teachList')}</strong>
        <input
          type="url"
          value={value}
          placeholder={`${location.origin}/…`}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      <div aria-live="polite" class="preview">
        {read?.found && read.url === url ? (
          <Preview found={read.found} />
        ) : (
          <p class="muted small">{t('teachListHint')}</p>
        )}
      </div>
    </>
  );
}
