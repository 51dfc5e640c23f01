/** Each fact is a name and a value, which may have several lines. */
export function Facts({ facts }: { facts: readonly (readonly string[])[] }) {
  return (
    <dl class="facts">
      {facts.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
