import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ListPreview } from '../../core/site';
import { t } from '../../locales/translate';
import { Sheet } from '../overlay/Sheet';
import { Themed } from '../overlay/Themed';
import { ListField, listAddress } from './ListField';
import styles from './teach.css?inline';

type Part = 'title' | 'control';
type Parts = Partial<Record<Part, Element>>;

interface Props {
  proposal: Parts;
  /** Undefined where the platform has a list of its own. */
  listUrl?: string;
  partAt(part: Part, x: number, y: number): Element | keyof typeof REFUSALS;
  preview(url: string): Promise<ListPreview | undefined>;
  /** Resolves to a message where saving failed. */
  save(parts: Required<Parts>, listUrl: string | undefined, isUpdate: boolean): Promise<string | undefined>;
  close(): void;
}

const REFUSALS = { 'sign-in': 'teachSignIn', 'not-field': 'teachNotField', 'not-button': 'teachNotButton' } as const;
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
export function TeachPanel({ proposal, partAt, preview, save, close, ...given }: Props): JSX.Element {
  const [parts, setParts] = useState(proposal);
  const [pointing, setPointing] = useState<Part>();
  const [hovered, setHovered] = useState<Element>();
  const [listUrl, setListUrl] = useState(given.listUrl);
  const [problem, setProblem] = useState<string>();
  const [isUpdate, setUpdate] = useState(false);
  const [isMoved, setMoved] = useState(false);
  usePageMoves();

  const stopPointing = (): void => {
    setPointing(undefined);
    setHovered(undefined);
  };
  // The panel is no modal dialog, so the key goes to whatever has the focus.
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (key === 'Escape' && (pointing ? stopPointing : close)());
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, [pointing]);
  const point = (part: Part, event: MouseEvent): void => {
    const found = partAt(part, event.clientX, event.clientY);
    if (event.type !== 'click') setHovered(typeof found === 'string' ? undefined : found);
    else if (typeof found === 'string') setProblem(t(REFUSALS[found]));
    else {
      setParts({ ...parts, [part]: found });
      setProblem(undefined);
      stopPointing();
    }
  };
  const { title, control } = parts;
  const submit = async (): Promise<void> => {
    if (!title || !control) return;
    const address = listAddress(listUrl ?? '');
    if (listUrl?.trim() && !address) setProblem(t('teachBadList', location.host));
    else setProblem(await save({ title, control }, address, isUpdate));
  };

  const mover = (
    <button type="button" class="link small" onClick={() => setMoved(!isMoved)}>
      {t('teachMove')}
    </button>
  );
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
        side={Boolean(pointing) === isMoved ? 'end' : undefined}
        isMovable={true}
        tone="plain"
        heading={t(pointing ? (pointing === 'title' ? 'teachPointingTitle' : 'teachPointingButton') : 'teachHeading')}
        corner={{ label: t('cancel'), press: pointing ? stopPointing : close }}
        onEscape={close}
      >
        {pointing ? (
          <>
            {problem && <p class="note">{problem}</p>}
            {mover}
          </>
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
              <>
                <label class="choice">
                  <input type="checkbox" checked={isUpdate} onChange={() => setUpdate(!isUpdate)} />
                  {t('teachIsUpdate')}
                </label>
                <ListField value={listUrl} onChange={setListUrl} preview={preview} />
              </>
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
            {mover}
          </>
        )}
      </Sheet>
    </Themed>
  );
}
