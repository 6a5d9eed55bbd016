import type { JSX } from 'preact';
import { t } from '../locales/translate';

/** A post's title, as a link only where its address is a web address: platforms and imports supply it. */
export function PostLink({ title, url }: { title: string; url?: string }): JSX.Element {
  const text = title || t('untitled');
  return url && /^https?:\/\//i.test(url) ? (
    <a class="post-title" href={url} target="_blank" rel="noreferrer">
      {text}
    </a>
  ) : (
    <span class="post-title">{text}</span>
  );
}
