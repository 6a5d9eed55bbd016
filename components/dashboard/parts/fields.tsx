import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Confirmation } from '../../Confirmation';
import '../../switch.css';

interface Props<Value> {
  label: string;
  value?: Value;
  onChange(value: Value): void;
}

export type Choice = [value: string, label: string];

export function Select({
  label,
  value = '',
  choices,
  required,
  onChange,
}: Props<string> & { choices: Choice[]; required?: boolean }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} required={required} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

type InputProps = Props<string> & {
  type?: 'text' | 'search' | 'url' | 'date' | 'time' | 'number';
  required?: boolean;
  maxLength?: number;
  min?: number;
  max?: number;
  list?: string;
  placeholder?: string;
};

export function Input({ label, value = '', type = 'text', onChange, ...rest }: InputProps): JSX.Element {
  return (
    <label class={`field ${type}`}>
      <span>{label}</span>
      <input {...rest} type={type as 'text'} value={value} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

export function Switch({ label, value = false, onChange }: Props<boolean>): JSX.Element {
  return (
    <input
      type="checkbox"
      class="switch"
      aria-label={label}
      checked={value}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}

export function FileButton({
  label,
  accept,
  disabled,
  onChange,
}: Props<File> & { accept: string; disabled?: boolean }): JSX.Element {
  const take = (input: HTMLInputElement): void => {
    const [file] = input.files ?? [];
    // So that the same file, corrected, can be chosen again.
    input.value = '';
    if (file) onChange(file);
  };
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        accept={accept}
        disabled={disabled}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}

/** A destructive act, which asks first. */
export function DangerButton({
  label,
  onConfirm,
  ...wording
}: {
  label: string;
  question: string;
  confirm: string;
  onConfirm(): void;
}): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const confirm = (): void => {
    setAsking(false);
    onConfirm();
  };
  return isAsking ? (
    <Confirmation {...wording} onConfirm={confirm} onCancel={() => setAsking(false)} />
  ) : (
    <button type="button" class="danger" onClick={() => setAsking(true)}>
      {label}
    </button>
  );
}
