import type { ComponentType } from 'preact';
import * as alerts from '../../features/alerts/views/dashboard';
import * as listings from '../../features/listings/views/dashboard';
import * as series from '../../features/series/views/dashboard';
import type { MessageKey } from '../../locales/translate';
import { Across } from './Across';
import { Attention, AttentionCount } from './attention/Attention';
import { Data } from './data/Data';
import { History } from './history/History';
import { Outcomes } from './outcomes/Outcomes';
import type { GlyphName } from './parts/Glyph';
import { Platforms } from './platforms/Platforms';
import { Welcome } from './welcome/Welcome';

export interface Section {
  /** The page's address is `options.html#<id>`. */
  id: string;
  title: MessageKey;
  lead: MessageKey;
  glyph: GlyphName;
  View: ComponentType;
  Badge?: ComponentType;
}

/** In the order of the menu. The first is the one that opens. */
export const SECTIONS: [Section, ...Section[]] = [
  {
    id: 'attention',
    title: 'needsAttention',
    lead: 'attentionLead',
    glyph: 'bell',
    View: Attention,
    Badge: AttentionCount,
  },
  { id: 'history', title: 'historyTitle', lead: 'historyLead', glyph: 'clock', View: History },
  { id: 'across', title: 'acrossTitle', lead: 'acrossLead', glyph: 'grid', View: Across },
  { id: 'outcomes', title: 'outcomesTitle', lead: 'outcomesLead', glyph: 'chart', View: Outcomes },
  ...series.sections,
  ...listings.sections,
  ...alerts.sections,
  { id: 'platforms', title: 'platformsTitle', lead: 'platformsLead', glyph: 'sliders', View: Platforms },
  { id: 'data', title: 'dataTitle', lead: 'dataLead', glyph: 'box', View: Data },
  { id: 'welcome', title: 'welcomeTitle', lead: 'welcomeLead', glyph: 'shield', View: Welcome },
];
