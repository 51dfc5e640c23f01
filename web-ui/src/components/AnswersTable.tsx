import type { EntityWords } from "../model/api";
import { agreedWord } from "../model/consistency";
import { Table } from "./Table";

/** The model's first word, for each form and template. The commonest word has a tick. */
export function AnswersTable({ templates = [] }: Pick<EntityWords, "templates">) {
  const forms = new Set(templates.flatMap(({ answers }) => answers.map(({ form }) => form)));
  const agreed = templates.map(({ answers }) => agreedWord(answers.map(({ word }) => word)));
  const columns = ["[X]", ...templates.map(({ template }) => `${template} …`)];
  return (
    <Table label="Table of the answers under each name" columns={columns} class="answers">
      <tbody>
        {[...forms].map((form) => (
          <tr key={form} data-testid="answers">
            <th scope="row">
              <bdi>{form}</bdi>
            </th>
            {templates.map(({ template, answers }, index) => (
              <td key={template}>
                <Word
                  word={answers.find((answer) => answer.form === form)?.word ?? null}
                  agreed={agreed[index]}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Word({ word, agreed }: { word: string | null; agreed: string | undefined }) {
  if (!word) return <span class="hint">{word === null ? "waiting" : "no word"}</span>;
  return <bdi class={word === agreed ? "word agreed" : "word"}>{word}</bdi>;
}
