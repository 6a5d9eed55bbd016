import type { KeptText } from '../core/model';

/** Copies a text with its formatting. `navigator.clipboard` is missing on plain HTTP sites. */
export function copyText({ title, text, html }: Pick<KeptText, 'title' | 'text' | 'html'>): boolean {
  const onCopy = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const heading = Object.assign(document.createElement('h1'), { textContent: title });
    event.clipboardData?.setData('text/plain', title ? `${title}\n\n${text}` : text);
    if (html) event.clipboardData?.setData('text/html', (title && heading.outerHTML) + html);
  };
  addEventListener('copy', onCopy, true);
  const isCopied = document.execCommand('copy');
  removeEventListener('copy', onCopy, true);
  return isCopied;
}
