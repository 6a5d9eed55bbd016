import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import theme from '../theme.css?inline';
import overlay from './overlay.css?inline';

/** Styles the shadow root around it. In Firefox a page's CSP would block a `<style>`, but not a constructed sheet. */
export function Themed({ css = '', children }: { css?: string; children: ComponentChildren }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = ref.current?.getRootNode() as ShadowRoot;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(theme + overlay + css);
    root.adoptedStyleSheets = [sheet];
  }, [css]);
  return (
    <div class="theme" ref={ref}>
      {children}
    </div>
  );
}
