import type { JSX } from 'preact';

const PATHS = {
  bell: 'M6 16v-5a6 6 0 0 1 12 0v5l2 2H4zM10 21h4',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2',
  grid: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  chart: 'M4 20h16M7 16v-5M12 16V5M17 16V9',
  sliders: 'M4 7h9M17 7h3M15 4v6M4 17h3M11 17h9M9 14v6',
  box: 'M3 5h18v4H3zM5 9v10h14V9M10 13h4',
  calendar: 'M4 6h16v14H4zM4 10h16M8 3v4M16 3v4',
  sets: 'M9 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12z',
  send: 'M21 3L3 10l7 4 4 7zM21 3L10 14',
  shield: 'M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM9 12l2 2 4-4',
  search: 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l4 4',
};

export type GlyphName = keyof typeof PATHS;

export function Glyph({ name }: { name: GlyphName }): JSX.Element {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
