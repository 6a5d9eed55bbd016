import { type ComponentType, createContext, type JSX } from 'preact';
import type { MessageKey } from '../locales/translate';
import type { GlyphName } from './dashboard/parts/Glyph';

export interface Section {
  /** The page's address is `options.html#<id>`. */
  id: string;
  title: MessageKey;
  lead: MessageKey;
  glyph: GlyphName;
  View: ComponentType;
  Badge?: ComponentType;
}

/** A hook that gives one keyed `<li>` for each thing to look at, or undefined while it loads. */
export type AttentionSource = () => JSX.Element[] | undefined;

/** What a feature's `views/dashboard.ts` exports as `dashboard`. */
export interface DashboardViews {
  sections: Section[];
  /** Shown above the guard's own entries, for what has a deadline. */
  urgentAttention?: AttentionSource[];
  attention?: AttentionSource[];
}

/** It must never change, since it holds hooks. */
export const FeatureViews = createContext<DashboardViews[]>([]);
