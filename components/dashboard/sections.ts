import type { DashboardViews, Section } from '../feature-views';
import { Across } from './Across';
import { Attention, AttentionCount } from './attention/Attention';
import { Duplicates } from './Duplicates';
import { Data } from './data/Data';
import { History } from './history/History';
import { Outcomes } from './outcomes/Outcomes';
import { Platforms } from './platforms/Platforms';
import { Welcome } from './welcome/Welcome';

/** In the order of the menu. The first is the one that opens. */
export function sectionsWith(features: DashboardViews[]): [Section, ...Section[]] {
  return [
    {
      id: 'attention',
      title: 'needsAttention',
      lead: 'attentionLead',
      glyph: 'bell',
      View: Attention,
      Badge: AttentionCount,
    },
    { id: 'history', title: 'historyTitle', lead: 'historyLead', glyph: 'clock', View: History },
    { id: 'duplicates', title: 'duplicatesTitle', lead: 'duplicatesLead', glyph: 'copy', View: Duplicates },
    { id: 'across', title: 'acrossTitle', lead: 'acrossLead', glyph: 'grid', View: Across },
    { id: 'outcomes', title: 'outcomesTitle', lead: 'outcomesLead', glyph: 'chart', View: Outcomes },
    ...features.flatMap(({ sections }) => sections),
    { id: 'platforms', title: 'platformsTitle', lead: 'platformsLead', glyph: 'sliders', View: Platforms },
    { id: 'data', title: 'dataTitle', lead: 'dataLead', glyph: 'box', View: Data },
    { id: 'welcome', title: 'welcomeTitle', lead: 'welcomeLead', glyph: 'shield', View: Welcome },
  ];
}
