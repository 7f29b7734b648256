import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { link, MAX_FIELD_LENGTH, type Settings, type View } from "../address";
import type { Refusal } from "../engine/protocol";
import { Problem } from "./messages";

interface ButtonProps {
  /** Without one it submits its form. */
  onClick?: () => void;
  look?: string;
  isOff?: boolean;
  /** Whether it takes the focus when the control that had it goes. */
  isNext?: boolean;
  children: ComponentChildren;
}

/** A button that is off keeps the focus, which `disabled` would throw away. */
export function Button({ onClick, look = "", isOff = false, isNext, children }: ButtonProps) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${look}`}
      aria-disabled={isOff}
      data-next={isNext || undefined}
      onClick={(event) => (isOff ? event.preventDefault() : onClick?.())}
    >
      {children}
    </button>
  );
}

interface FormProps {
  onSubmit: () => void;
  look?: string;
  children: ComponentChildren;
}

export function Form({ onSubmit, look = "fields", children }: FormProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class={look} onSubmit={submit}>
      {children}
    </form>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  help?: string;
  placeholder?: string;
  refusal?: Refusal | false;
}

export function Field({ label, value, onInput, help, placeholder, refusal }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...{ id, value, placeholder }}
        maxLength={MAX_FIELD_LENGTH}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-invalid={!!refusal}
        aria-describedby={`${id}-help`}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <div id={`${id}-help`} class="help">
        {refusal ? <Problem refusal={refusal} /> : help}
      </div>
    </div>
  );
}

interface ChoiceProps {
  legend: string;
  options: Record<string, string>;
  value: string;
  onChange: (value: string) => void;
}

export function Choice({ legend, options, value, onChange }: ChoiceProps) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div>
        {Object.entries(options).map(([key, label]) => (
          <label key={key}>
            <input
              type="radio"
              name={name}
              checked={key === value}
              onChange={() => onChange(key)}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Tick(props: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export interface Preset {
  name: string;
  settings: Settings;
}

export function Presets(props: { view: View; label: string; all: Preset[]; current?: Preset }) {
  const row = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const chosen = row.current?.querySelector<HTMLElement>('[aria-current="true"]');
    row.current?.scrollTo({ left: (chosen?.offsetLeft ?? 0) - innerWidth / 3 });
  }, [props.current]);
  return (
    <nav ref={row} class="presets" aria-label={props.label}>
      {props.all.map((preset) => (
        <a href={link(props.view, preset.settings)} aria-current={preset === props.current}>
          {preset.name}
        </a>
      ))}
    </nav>
  );
}
