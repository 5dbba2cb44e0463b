import { Search } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

interface FieldProps {
  label: string;
  wide?: boolean;
  children: ComponentChildren;
}

export function Field({ label, wide, children }: FieldProps): JSX.Element {
  return (
    <label class={wide ? 'field wide' : 'field'}>
      <span>{label}</span>
      {children}
    </label>
  );
}

export interface Choice {
  value: string;
  text: string;
}

interface ChoiceProps {
  label?: string;
  value: string;
  choices: Choice[];
  onChange: (value: string) => void;
}

export function Select({ label, value, choices, onChange }: ChoiceProps): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.text}
        </option>
      ))}
    </select>
  );
}

export function Segments({ label, value, choices, onChange }: ChoiceProps): JSX.Element {
  const name = useId();
  return (
    <fieldset class="segments" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.value}>
          <input type="radio" name={name} checked={choice.value === value} onChange={() => onChange(choice.value)} />
          {choice.text}
        </label>
      ))}
    </fieldset>
  );
}

interface NumberProps {
  label?: string;
  value: number | undefined;
  min: number;
  max?: number;
  placeholder?: string;
  onChange: (value: number) => void;
  /** Lets the field be left empty. */
  onClear?: () => void;
}

/** Reports each whole number in range as it is typed, and leaves a half-typed one alone. */
export function NumberInput({ label, value, min, max, placeholder, onChange, onClear }: NumberProps): JSX.Element {
  const [draft, setDraft] = useState<string>();

  function take(input: HTMLInputElement): void {
    setDraft(input.value);
    if (!input.validity.valid) return;
    if (input.value) onChange(input.valueAsNumber);
    else onClear?.();
  }

  return (
    <input
      type="number"
      aria-label={label}
      value={draft ?? value ?? ''}
      {...{ min, max, placeholder }}
      onInput={(event) => take(event.currentTarget)}
      onBlur={() => setDraft(undefined)}
    />
  );
}

interface SearchProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchInput({ label, value, onChange }: SearchProps): JSX.Element {
  return (
    <div class="search">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps): JSX.Element {
  return (
    <label class="row">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}
