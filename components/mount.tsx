import { type ComponentChildren, type JSX, render } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { t } from '../locales/translate';
import { ignoreRepeatedClicks } from './single-click';
import './theme.css';

function Boundary({ children }: { children: ComponentChildren }): JSX.Element {
  const [error] = useErrorBoundary();
  if (!error) return <>{children}</>;
  return (
    <main>
      <p role="alert" class="note">
        {t('pageFault', String(error))}
      </p>
    </main>
  );
}

/** Starts one of the extension's own pages. */
export function mount(page: JSX.Element): void {
  document.documentElement.lang = t('language');
  document.body.classList.add('theme');
  ignoreRepeatedClicks();
  render(<Boundary>{page}</Boundary>, document.body);
}
