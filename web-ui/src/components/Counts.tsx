import type { Report } from "../model/api";
import { formatCount, formatCountOf } from "../model/format";

export function Counts({ report }: { report: Report }) {
  const least = formatCountOf(report.settings.minMentions, "mention");
  const waiting = formatCountOf(report.waitingEntities, "rarer entity", "rarer entities");
  const unlabelled = formatCount(report.unlabelledMentions);
  return (
    <dl class="counts">
      <Count id="sentences" label="Sentences" value={report.sentences} detail="accepted" />
      <Count
        id="mentions"
        label="Mentions"
        value={report.mentions}
        detail={report.unlabelledMentions > 0 ? `scored; ${unlabelled} more unlabelled` : "scored"}
      />
      <Count
        id="entities"
        label="Entities"
        value={report.entities}
        detail={`with ${least} or more`}
      />
      <Count
        id="waiting"
        label="Waiting"
        value={report.waitingMentions}
        detail={`mentions of ${waiting}`}
      />
      <Count id="rejected" label="Refused" value={report.rejected} detail="records left out" />
    </dl>
  );
}

interface CountProps {
  id: string;
  label: string;
  value: number;
  detail: string;
}

function Count({ id, label, value, detail }: CountProps) {
  return (
    <div>
      <dt>{label}</dt>
      <dd class="number" data-testid={`count-${id}`} data-value={value}>
        {formatCount(value)}
      </dd>
      <dd class="hint">{detail}</dd>
    </div>
  );
}
