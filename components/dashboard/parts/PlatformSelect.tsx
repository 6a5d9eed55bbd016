import type { JSX } from 'preact';
import { knownPlatforms } from '../../../history/data/known-platforms';
import { t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import { useLive } from '../../use-live';
import { type Choice, Select } from './fields';

export const platformChoices = (ids: Iterable<string>): Choice[] => [...ids].map((id) => [id, platformName(id)]);

/** Starts with none chosen: a title filed under the wrong platform would guard nothing. */
export function PlatformSelect(props: { value: string; onChange(id: string): void }): JSX.Element {
  const choices = platformChoices(useLive(knownPlatforms) ?? []);
  return <Select {...props} required label={t('labelPlatform')} choices={[['', t('choosePlatform')], ...choices]} />;
}
