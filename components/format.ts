import { t } from '../locales/translate';

/** The language of the messages, which is not the browser's where we have no translation. */
const language = (): string => t('language');

export function formatDateTime(at: number): string {
  return new Intl.DateTimeFormat(language(), { dateStyle: 'medium', timeStyle: 'short' }).format(at);
}

export function formatTime(at: number): string {
  return new Intl.DateTimeFormat(language(), { timeStyle: 'short' }).format(at);
}

/** Rounded down, so that only all of something reads as 100%. */
export function formatShare(share: number): string {
  return new Intl.NumberFormat(language(), { style: 'percent' }).format(Math.floor(share * 100) / 100);
}

export function formatDuration(ms: number): string {
  const seconds = Math.max(0, ms / 1_000);
  const [unit, value] =
    seconds < 120 ? ['second', seconds] : seconds < 7_200 ? ['minute', seconds / 60] : ['hour', seconds / 3_600];
  const maximumFractionDigits = seconds < 1 ? 1 : 0;
  return new Intl.NumberFormat(language(), { style: 'unit', unit, maximumFractionDigits }).format(value);
}
