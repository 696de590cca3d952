"use client";

import { type ReactNode, useState } from "react";
import { CheckboxField, ChoiceField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import type { MoveQuestion } from "@/lib/sites/move";
import { displayPath } from "@/lib/urls/identity";
import type { Action, Values } from "@/lib/web/action";

interface AddressFormProps {
  action: Action<MoveQuestion>;
  values?: Values;
  label: string;
  submit: string;
}

function Question({ question }: { question: MoveQuestion }): ReactNode {
  if (question.ask === "folder") {
    const options = question.folders.map((folder) => ({
      value: folder,
      label: folder === "/" ? "The whole site" : `Only ${displayPath(folder)}`,
    }));
    const description = "That URL lies inside the site. Do you mean the whole site, or only this folder?";
    return <ChoiceField name="folder" label="How much" options={options} defaultValue="/" description={description} />;
  }
  if (question.ask === "pages") {
    const [from, to] = [question.from, question.to].map(displayPath);
    const options = [
      { value: "moved", label: `They moved too: ${from}page is now ${to}page` },
      { value: "stayed", label: `They kept their paths: just crawl ${to} from now on` },
    ];
    const description =
      "The folder is different. What happened to the pages? Any outside the new folder are forgotten.";
    return <ChoiceField name="pages" label="Pages" options={options} description={description} />;
  }
  const { message, remedy } = question.problem;
  if (question.ask === "down") {
    return (
      <CheckboxField name="evenIfDown" label="No response" description={`${message} ${remedy}`}>
        Use this URL all the same
      </CheckboxField>
    );
  }
  const why = "Search engines can't reach it, and everybody who works on the site here will see what it returns.";
  return (
    <CheckboxField name="allowPrivate" label="Private address" description={`${message} ${why}`}>
      Allow a private address
    </CheckboxField>
  );
}

interface Questions {
  /** Goes in the form. */
  fields: ReactNode;
  ask(question: MoveQuestion | undefined): void;
  /** The answers, the tick among them, belong to the URL that they were given for. */
  forget(): void;
}

/** What a typed URL has left open so far. */
export function useAddressQuestions(): Questions {
  const [questions, setQuestions] = useState<MoveQuestion[]>([]);
  return {
    fields: (
      <div aria-live="polite">
        {questions.map((question) => (
          <Question key={question.ask} question={question} />
        ))}
      </div>
    ),
    ask(question) {
      if (question) setQuestions((asked) => [...asked.filter(({ ask }) => ask !== question.ask), question]);
    },
    forget: () => setQuestions([]),
  };
}

/** Takes a site's URL, and asks only what that leaves open. */
export function AddressForm({ action, values, label, submit }: AddressFormProps): ReactNode {
  const { fields, ask, forget } = useAddressQuestions();
  return (
    <Form action={action} values={values} submit={submit} onDone={ask}>
      <TextField
        name="address"
        label={label}
        inputMode="url"
        autoCapitalize="none"
        spellCheck={false}
        placeholder="example.com"
        description="As you would type it into a browser."
        onChange={forget}
      />
      {fields}
    </Form>
  );
}
