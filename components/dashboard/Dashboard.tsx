import type { JSX } from 'preact';
import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { t } from '../../locales/translate';
import { FeatureViews } from '../feature-views';
import { Glyph } from './parts/Glyph';
import { sectionsWith } from './sections';
import './styles/layout.css';
import './styles/controls.css';
import './styles/sections.css';

export function Dashboard(): JSX.Element {
  const features = useContext(FeatureViews);
  const sections = useMemo(() => sectionsWith(features), [features]);
  const [hash, setHash] = useState(location.hash);
  const heading = useRef<HTMLHeadingElement>(null);
  const current = sections.find(({ id }) => `#${id}` === hash) ?? sections[0];

  useEffect(() => {
    const follow = (): void => {
      setHash(location.hash);
      heading.current?.focus();
    };
    addEventListener('hashchange', follow);
    setHash(location.hash);
    return () => removeEventListener('hashchange', follow);
  }, []);
  useEffect(() => {
    document.title = `${t(current.title)} · ${t('extensionName')}`;
  }, [current]);

  return (
    <div class="dashboard">
      <header class="sidebar">
        <p class="brand">
          <img src="/icons/96.png" alt="" width="28" height="28" />
          {t('extensionName')}
        </p>
        <nav>
          {sections.map(({ id, title, glyph, Badge }) => (
            <a key={id} href={`#${id}`} aria-current={id === current.id ? 'page' : undefined}>
              <Glyph name={glyph} />
              <span>{t(title)}</span>
              {Badge && <Badge />}
            </a>
          ))}
        </nav>
        <p class="muted small promise">{t('localPromise')}</p>
      </header>
      <main>
        <div class="page-head">
          <h1 ref={heading} tabIndex={-1}>
            {t(current.title)}
          </h1>
          <p class="muted">{t(current.lead)}</p>
        </div>
        <current.View />
      </main>
    </div>
  );
}
