import { render } from "preact";
import { Brand } from "../components/Brand";
import { Reason } from "../components/Reason";
import type { Study } from "../model/api";
import { StudyBody } from "./StudyBody";
import { KIND_TITLES } from "./terms";
import "../styles/theme.css";
import "../styles/frame.css";
import "../styles/components.css";
import "../styles/mentions.css";
import "../styles/report.css";
import "../styles/study.css";
import "../styles/print.css";

const study = JSON.parse(
  document.getElementById("report-data")?.textContent ?? "null",
) as Study | null;
if (study) document.title = `${study.corpus} · ${KIND_TITLES[study.kind]} · referent`;

render(
  study ? (
    <>
      <header class="top">
        <Brand />
        <bdi class="corpus">{study.corpus}</bdi>
        <span class="top-end">{KIND_TITLES[study.kind]}</span>
      </header>
      <main>
        <StudyBody study={study} />
      </main>
    </>
  ) : (
    <Reason>
      This is the empty template, which <code>referent probe</code>, <code>finetune</code> and{" "}
      <code>substitute</code> fill.
    </Reason>
  ),
  document.body.appendChild(document.createElement("div")),
);
