"use client";

import { type AriaAttributes, type ComponentProps, type ReactNode, useId } from "react";
import { useFieldError, useOpenedValue } from "./form";
import styles from "./form.module.css";

interface FieldProps {
  name: string;
  label: string;
  description?: ReactNode;
}

export interface Option {
  value: string | number;
  label: string;
  description?: ReactNode;
  disabled?: boolean;
}

type Native<Tag extends "input" | "select" | "textarea"> = Omit<ComponentProps<Tag>, "name" | "defaultValue">;

/** A message that quotes stored values, with the labels by which the editor knows them. */
function withLabels(message: string, options: readonly (Option | string)[]): string {
  const labels = new Map(options.filter((one) => typeof one !== "string").map((one) => [`${one.value}`, one.label]));
  const label = (value: string): string => labels.get(value) ?? value;
  return message.replace(/(?<=“).*(?=”)/, (values) => values.split(", ").map(label).join(", "));
}

/** What ties a control to the words beneath it. */
function useControl(
  name: string,
  description: ReactNode,
  options: readonly (Option | string)[] = [],
): { control: AriaAttributes & { id: string }; notes: ReactNode } {
  const id = useId();
  const error = useFieldError(name);
  const notes = (error || description) && (
    <div id={`${id}-notes`}>
      {error && <p className={styles.error}>{withLabels(error, options)}</p>}
      {description && <div className={styles.description}>{description}</div>}
    </div>
  );
  return {
    control: { id, "aria-invalid": error ? true : undefined, "aria-describedby": notes ? `${id}-notes` : undefined },
    notes,
  };
}

/** A row of the form table, for anything that the fields below don't cover. */
export function FormRow({
  label,
  htmlFor,
  children,
}: {
  label: string;
  htmlFor?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={styles.row}>
      {htmlFor ? (
        <label className={styles.label} htmlFor={htmlFor}>
          {label}
        </label>
      ) : (
        <span className={styles.label}>{label}</span>
      )}
      <div className={styles.control}>{children}</div>
    </div>
  );
}

type TextFieldProps = FieldProps & Native<"input"> & { defaultValue?: string | number | null; unit?: string };

/** Any `type` of input: text, number, url, email, password, date, time or file. */
export function TextField({ label, description, defaultValue: stored, unit, ...input }: TextFieldProps): ReactNode {
  const defaultValue = useOpenedValue(stored);
  const { control, notes } = useControl(input.name, description);
  return (
    <FormRow label={label} htmlFor={control.id}>
      <input
        {...control}
        key={defaultValue}
        defaultValue={defaultValue ?? undefined}
        autoComplete={input.type === "password" ? "new-password" : "off"}
        {...input}
      />
      {unit && ` ${unit}`}
      {notes}
    </FormRow>
  );
}

/** For text, or for a list with one item a line. */
export function TextareaField(
  props: FieldProps & Native<"textarea"> & { defaultValue?: string | string[] | null },
): ReactNode {
  const { name, label, description, defaultValue, ...textarea } = props;
  const { control, notes } = useControl(name, description);
  const text = useOpenedValue(Array.isArray(defaultValue) ? defaultValue.join("\n") : (defaultValue ?? undefined));
  return (
    <FormRow label={label} htmlFor={control.id}>
      <textarea {...control} key={text} name={name} defaultValue={text} rows={4} {...textarea} />
      {notes}
    </FormRow>
  );
}

type SelectFieldProps = FieldProps &
  Native<"select"> & { options: readonly (Option | string)[]; defaultValue?: string | number | null };

export function SelectField({
  label,
  description,
  options,
  defaultValue: stored,
  ...select
}: SelectFieldProps): ReactNode {
  const defaultValue = useOpenedValue(stored);
  const { control, notes } = useControl(select.name, description, options);
  return (
    <FormRow label={label} htmlFor={control.id}>
      <select {...control} key={defaultValue} defaultValue={defaultValue ?? undefined} {...select}>
        {options.map((option) => {
          const {
            value,
            label: text,
            disabled,
          }: Option = typeof option === "string" ? { value: option, label: option } : option;
          return (
            <option key={value} value={value} disabled={disabled}>
              {text}
            </option>
          );
        })}
      </select>
      {notes}
    </FormRow>
  );
}

/** `label` heads the row, and the children stand beside the box. */
export function CheckboxField({ label, description, children, ...input }: FieldProps & Native<"input">): ReactNode {
  const defaultChecked = useOpenedValue(input.defaultChecked);
  const { control, notes } = useControl(input.name, description);
  return (
    <FormRow label={label}>
      <input type="hidden" name={input.name} value="false" disabled={input.disabled} />
      <label className={styles.option}>
        <input
          {...control}
          key={String(defaultChecked)}
          type="checkbox"
          value="true"
          {...input}
          defaultChecked={defaultChecked}
        />
        <span>{children ?? label}</span>
      </label>
      {notes}
    </FormRow>
  );
}

interface ChoiceFieldProps extends FieldProps {
  options: readonly Option[];
  /** One value gives radio buttons; a list gives tick boxes, and sends a list. */
  defaultValue?: string | number | (string | number)[];
  disabled?: boolean;
  onChange?(value: string): void;
}

export function ChoiceField({
  name,
  label,
  description,
  options,
  defaultValue: stored,
  disabled,
  onChange,
}: ChoiceFieldProps): ReactNode {
  const defaultValue = useOpenedValue(stored);
  const { control, notes } = useControl(name, description, options);
  const many = Array.isArray(defaultValue);
  const chosen = new Set([defaultValue].flat());
  return (
    <FormRow label={label}>
      <fieldset
        {...control}
        key={String(defaultValue)}
        aria-label={label}
        disabled={disabled}
        tabIndex={-1}
        className={options.length > 12 ? styles.long : undefined}
      >
        {many && <input type="hidden" name={name} value="" />}
        {options.map((option) => (
          <div key={option.value}>
            <label className={styles.option}>
              <input
                type={many ? "checkbox" : "radio"}
                name={name}
                value={option.value}
                disabled={option.disabled}
                defaultChecked={chosen.has(option.value)}
                onChange={() => onChange?.(String(option.value))}
              />
              <span>{option.label}</span>
            </label>
            {option.description && <div className={styles.optionDescription}>{option.description}</div>}
          </div>
        ))}
      </fieldset>
      {notes}
    </FormRow>
  );
}
