import type { JSX } from 'preact';
import type { TitlePreview } from '../../../history/data/import-titles';
import { knownPlatforms } from '../../../history/data/known-platforms';
import type { Meanings } from '../../../history/files/titles';
import { t } from '../../../locales/translate';
import { useLive } from '../../use-live';
import { type Choice, Select } from '../parts/fields';
import { platformChoices } from '../parts/PlatformSelect';

interface Props {
  words: TitlePreview['unknown'];
  meanings?: Meanings;
  onChange(meanings: Meanings): void;
}

/** Asks what a file means by the platforms and states that the import does not know. */
export function UnknownWords({
  words,
  meanings = { platform: new Map(), state: new Map() },
  onChange,
}: Props): JSX.Element | null {
  const choices: Record<keyof Meanings, Choice[]> = {
    platform: platformChoices(useLive(knownPlatforms) ?? []),
    state: [
      ['live', t('meansPublished')],
      ['gone', t('meansUnpublished')],
    ],
  };
  const explain = (field: keyof Meanings, word: string, meaning: string): void => {
    const next = new Map<string, string>(meanings[field]);
    if (meaning) next.set(word, meaning);
    else next.delete(word);
    onChange({ ...meanings, [field]: next });
  };
  const questions = (['platform', 'state'] as const).flatMap((field) =>
    words[field].map((word) => (
      <Select
        key={`${field} ${word}`}
        label={word}
        value={meanings[field].get(word)}
        choices={[['', t('meansSkip')], ...choices[field]]}
        onChange={(meaning) => explain(field, word, meaning)}
      />
    )),
  );
  if (questions.length === 0) return null;
  return (
    <fieldset class="columns">
      <legend>{t('meaningsHeading')}</legend>
      {questions}
    </fieldset>
  );
}
