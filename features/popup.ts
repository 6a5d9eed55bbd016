import type { ComponentType } from 'preact';
import { ofFeatures } from './index';

export const popupCards: ComponentType[] = ofFeatures(
  import.meta.glob<ComponentType>('./*/views/popup.ts', { eager: true, import: 'card' }),
);
