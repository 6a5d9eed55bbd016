import type { JSX } from 'preact';
import type { ColumnChoice, Layout } from '../../../history/files/table/choice';
import { t } from '../../../locales/translate';
import { type Choice, Select } from './fields';

interface Props<Field extends string> {
  /** From `readLayout`. Read it again with each new choice. */
  layout: Layout<Field>;
  /** What each field is called. */
  fields: Record<Field, string>;
  onChange(choice: ColumnChoice<Field>): void;
}

const SHOWN_LENGTH = 48;
const shortened = (text: string): string => (text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);

/** Shows which column of a file is read as which field, and lets the user say otherwise. */
export function ColumnPicker<Field extends string>({ layout, fields, onChange }: Props<Field>): JSX.Element {
  const { choice, sheets, topRows, columns } = layout;
  const offered = columns.map(
    ({ label, example }): Choice => [label, shortened(example ? `${label}: ${example}` : label)],
  );
  const choose = (field: Field, label: string): void => {
    // A column holds one field, so it leaves the one that it had.
    const others = Object.entries(choice.columns ?? {}).filter(([name, taken]) => name !== field && taken !== label);
    const chosen = Object.fromEntries(label ? [...others, [field, label]] : others);
    onChange({ ...choice, columns: chosen as ColumnChoice<Field>['columns'] });
  };
  return (
    <fieldset class="columns">
      <legend>{t('columnsHeading')}</legend>
      {sheets.length > 1 && (
        <Select
          label={t('labelSheet')}
          value={choice.sheet}
          choices={[['', t('chooseSheet')], ...sheets.map((name): Choice => [name, name])]}
          onChange={(sheet) => onChange({ sheet: sheet || undefined })}
        />
      )}
      {choice.headerRow !== undefined && (
        <Select
          label={t('labelHeaderRow')}
          value={String(choice.headerRow)}
          choices={[
            ['0', t('noHeaderRow')],
            ...topRows.map(({ number, text }): Choice => [String(number), t('headerRow', number, shortened(text))]),
          ]}
          onChange={(row) => onChange({ sheet: choice.sheet, headerRow: Number(row) })}
        />
      )}
      {choice.columns &&
        (Object.keys(fields) as Field[]).map((field) => (
          <Select
            key={field}
            label={fields[field]}
            value={choice.columns?.[field]}
            choices={[['', t('noColumn')], ...offered]}
            onChange={(label) => choose(field, label)}
          />
        ))}
    </fieldset>
  );
}
