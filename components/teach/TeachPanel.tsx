import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../../locales/translate';
import { Sheet } from '../overlay/Sheet';
import { Themed } from '../overlay/Themed';
import styles from './teach.css?inline';

type Part = 'title' | 'control';
type Parts = Partial<Record<Part, Element>>;

interface Props {
  proposal: Parts;
  /** Undefined where the platform has a list of its own. */
  listUrl?: string;
  partAt(part: Part, x: number, y: number): Element | 'not-field' | 'sign-in' | undefined;
  /** Resolves to a message where saving failed. */
  save(parts: Required<Parts>, listUrl: string | undefined): Promise<string | undefined>;
  close(): void;
}

const LABELS = { title: 'teachTitle', control: 'teachButton' } as const;

function Outline({ element, label }: { element: Element; label: string }): JSX.Element {
  const { left, top, width, height } = element.getBoundingClientRect();
  return (
    <div class="outline" style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}>
      <span>{label}</span>
    </div>
  );
}

/** Redraws the outlines when the page moves under them. */
function usePageMoves(): void {
  const [, setMoves] = useState(0);
  useEffect(() => {
    const life = new AbortController();
    for (const type of ['scroll', 'resize', 'click']) {
      addEventListener(type, () => setMoves((moves) => moves + 1), {
        capture: true,
        passive: true,
        signal: life.signal,
      });
    }
    return () => life.abort();
  }, []);
}

/** Proposes the title field and the final control, and lets the user correct them by pointing. */
export function TeachPanel({ proposal, partAt, save, close, ...given }: Props): JSX.Element {
  const [parts, setParts] = useState(proposal);
  const [pointing, setPointing] = useState<Part>();
  const [hovered, setHovered] = useState<Element>();
  const [listUrl, setListUrl] = useState(given.listUrl);
  const [problem, setProblem] = useState<string>();
  usePageMoves();

  const stopPointing = (): void => {
    setPointing(undefined);
    setHovered(undefined);
  };
  const point = (part: Part, event: MouseEvent): void => {
    const found = partAt(part, event.clientX, event.clientY);
    if (event.type !== 'click') setHovered(typeof found === 'string' ? undefined : found);
    else if (typeof found === 'string') setProblem(t(found === 'sign-in' ? 'teachSignIn' : 'teachNotField'));
    else {
      setParts({ ...parts, [part]: found });
      setProblem(undefined);
      stopPointing();
    }
  };
  const { title, control } = parts;
  const submit = async (): Promise<void> => {
    if (!title || !control) return;
    const typed = listUrl?.trim().replace(new RegExp(`^(?=${location.hostname})`, 'i'), '//');
    const address = typed && URL.canParse(typed, location.href) ? new URL(typed, location.href) : undefined;
    if (typed && address?.origin !== location.origin) setProblem(t('teachBadList', location.host));
    else setProblem(await save({ title, control }, address?.href));
  };

  const shown = pointing ? { [pointing]: hovered } : parts;
  return (
    <Themed css={styles}>
      {/* It takes the click, so that pointing at the button never presses it. */}
      {pointing && (
        <div
          class="veil"
          aria-hidden="true"
          onPointerMove={(event) => point(pointing, event)}
          onClick={(event) => point(pointing, event)}
        />
      )}
      {(['title', 'control'] as const).map((part) => {
        const element = shown[part];
        return element && <Outline key={part} element={element} label={t(LABELS[part])} />;
      })}
      <Sheet
        modal={false}
        side={pointing ? undefined : 'end'}
        tone="plain"
        heading={t(pointing ? (pointing === 'title' ? 'teachPointingTitle' : 'teachPointingButton') : 'teachHeading')}
        corner={{ label: t('cancel'), press: pointing ? stopPointing : close }}
        onEscape={close}
      >
        {pointing ? (
          problem && <p class="note">{problem}</p>
        ) : (
          <>
            <p>{t('teachIntro')}</p>
            {(['title', 'control'] as const).map((part) => (
              <div key={part} class="part">
                <div>
                  <strong>{t(LABELS[part])}</strong>
                  <p class="muted small">{t(parts[part] ? 'teachFound' : 'teachMissing')}</p>
                </div>
                <button
                  type="button"
                  aria-label={`${t(LABELS[part])}: ${t(parts[part] ? 'teachChange' : 'teachPoint')}`}
                  onClick={() => setPointing(part)}
                >
                  {t(parts[part] ? 'teachChange' : 'teachPoint')}
                </button>
              </div>
            ))}
            {listUrl !== undefined && (
              <label>
                <strong>{t('teachList')}</strong>
                <input
                  type="url"
                  value={listUrl}
                  placeholder={`${location.origin}/…`}
                  onInput={(event) => setListUrl(event.currentTarget.value)}
                />
                <span class="muted small">{t('teachListHint')}</span>
              </label>
            )}
            {problem && (
              <p role="alert" class="note">
                {problem}
              </p>
            )}
            <button
              type="button"
              class="primary"
              disabled={!title || !control}
              onClick={(event) => event.isTrusted && submit()}
            >
              {t('teachSave')}
            </button>
          </>
        )}
      </Sheet>
    </Themed>
  );
}
