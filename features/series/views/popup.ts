import type { ComponentType } from 'preact';
import { TodayCard } from './TodayCard';

export const card: ComponentType = TodayCard;
