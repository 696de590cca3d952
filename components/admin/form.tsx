"use client";

import {
  type ComponentProps,
  createContext,
  type FormEvent,
  type ReactNode,
  startTransition,
  use,
  useActionState,
  useEffect,
  useRef,
  useState,
} from "react";
import type { Action, Values } from "@/lib/web/action";
import type { Revision } from "@/lib/web/revision";
import { Button } from "./action-button";
import styles from "./form.module.css";
import { Toolbar } from "./panel";
import { useActionCall } from "./use-action";

type FieldErrors = Record<string, string>;

interface FormState {
  pending: boolean;
  errors: FieldErrors;
  /** It edits something stored, and has been typed in since it was opened or last saved. */
  dirty: boolean;
}

const FormContext = createContext<FormState>({ pending: false, errors: {}, dirty: false });

/** Given by whatever opened a form for a moment: the form offers Cancel, and closes when it has saved. */
export const CloseContext = createContext<(() => void) | undefined>(undefined);

/** The message that the last try left for a field. */
export function useFieldError(name: string): string | undefined {
  return use(FormContext).errors[name];
}

/** Follows `value`, except while `hold` is true. */
function useHeld<Value>(value: Value, hold: boolean): Value {
  const [held, setHeld] = useState(value);
  if (!hold && JSON.stringify(held) !== JSON.stringify(value)) setHeld(value);
  return hold ? held : value;
}

/** A field's stored value, as it was when typing began: a screen that loads again must not replace what was typed. */
export function useOpenedValue<Value>(value: Value): Value {
  return useHeld(value, use(FormContext).dirty);
}

/** A browser sends a number or date that it cannot read as a blank, which would clear the setting. */
function readFields(form: HTMLFormElement, submitter: HTMLElement | null): FormData {
  const fields = new FormData(form, submitter);
  for (const input of form.querySelectorAll("input")) if (input.validity.badInput) fields.set(input.name, "?");
  return fields;
}

interface FormProps<Data> {
  action: Action<Data>;
  /** Sent with the fields: `{ siteId }`. */
  values?: Values;
  /** What the fields show, for a form that edits something stored. Its action has `edits`. */
  revision?: Revision;
  /** The button's words; false when the children bring their own SubmitButton. */
  submit?: string | false;
  /** Beside the button. */
  buttons?: ReactNode;
  /** Empty the fields after a success. Passwords and files always are. */
  reset?: boolean;
  /** Labels above their controls, for narrow places. */
  stacked?: boolean;
  /** Names the form, when a screen has several. */
  label?: string;
  onDone?(data: Data | undefined): void;
  onChange?(event: FormEvent): void;
  children: ReactNode;
}

/** A form table. A failure keeps what was typed and puts each message by its field. */
export function Form<Data>(props: FormProps<Data>): ReactNode {
  const { action, values, submit = "Save Changes", buttons, reset, stacked, label, onDone, onChange, children } = props;
  const call = useActionCall();
  const close = use(CloseContext);
  const element = useRef<HTMLFormElement>(null);
  const [dirty, setDirty] = useState(false);
  const opened = useHeld(props.revision, dirty);
  const [afterConflict, setAfterConflict] = useState<Revision>();

  const [errors, formAction, pending] = useActionState(
    async (_previous: FieldErrors, fields: FormData): Promise<FieldErrors> => {
      const result = await call(action, { ...values, revision: afterConflict ?? opened }, fields);
      if (!result.ok) {
        if (result.revision) {
          setAfterConflict(result.revision);
          setDirty(true);
        }
        return result.fields;
      }
      if (reset) element.current?.reset();
      // An answer with data is a question or a preview, after which the same form is sent again.
      if (result.data === undefined) {
        setDirty(false);
        setAfterConflict(undefined);
        for (const input of element.current?.querySelectorAll<HTMLInputElement>("[type=password], [type=file]") ?? [])
          input.value = "";
      }
      onDone?.(result.data);
      close?.();
      return {};
    },
    {},
  );

  useEffect(() => {
    if (Object.keys(errors).length === 0) return;
    for (const fold of document.querySelectorAll("details")) {
      const isOwn = fold.contains(element.current) || element.current?.contains(fold);
      if (isOwn && fold.querySelector("[aria-invalid=true]")) fold.open = true;
    }
    element.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [errors]);

  // Left to itself, React resets a form after its action, even one that failed.
  function submitWithoutReset(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (pending) return;
    const fields = readFields(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter);
    startTransition(() => formAction(fields));
  }

  return (
    <form
      ref={element}
      action={formAction}
      noValidate
      onSubmit={submitWithoutReset}
      onChange={(event) => {
        setDirty(props.revision !== undefined);
        onChange?.(event);
      }}
      aria-label={label}
      className={styles.form}
      data-stacked={stacked || undefined}
    >
      <FormContext value={{ pending, errors, dirty }}>
        {children}
        {submit && (
          <Toolbar>
            <SubmitButton look="primary">{submit}</SubmitButton>
            {buttons}
            {close && <Button onClick={close}>Cancel</Button>}
          </Toolbar>
        )}
      </FormContext>
    </form>
  );
}

/** Its `name` and `value`, if any, are sent with the fields. */
export function SubmitButton(props: ComponentProps<typeof Button>): ReactNode {
  return <Button type="submit" pending={use(FormContext).pending} {...props} />;
}
