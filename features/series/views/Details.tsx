import type { JSX } from 'preact';

/** Short facts in a line, which breaks between them rather than within one. */
export function Details({ parts }: { parts: (string | false | 0 | undefined)[] }): JSX.Element {
  const shown = parts.filter(Boolean);
  return (
    <>
      {shown.map((part, index) => (
        <span key={part} class="detail">
          {index < shown.length - 1 ? `${part} · ` : part}
        </span>
      ))}
    </>
  );
}
