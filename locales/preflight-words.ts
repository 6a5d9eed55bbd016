import type { PreflightFailure } from '../core/preflight';
import { t } from './translate';

/** A failed rule with its measured value. */
export function describeFailure(failure: PreflightFailure): string {
  const count = (value: number): string => value.toLocaleString(t('language'));
  switch (failure.rule) {
    case 'bytes':
    case 'cjk':
      return t(`preflight_${failure.rule}`, count(failure.measured), count(failure.needed));
    case 'outline':
      return t('preflight_outline', failure.expected);
    case 'repeat':
      return t('preflight_repeat', failure.day);
    case 'secret': {
      const { kind, masked, line } = failure.hit;
      if (failure.inTitle) return t('preflight_title_secret', kind, masked);
      return line ? t('preflight_secret', kind, masked, line) : t('preflight_unshown_secret', kind, masked);
    }
  }
}
