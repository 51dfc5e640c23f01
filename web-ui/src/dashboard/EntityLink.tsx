import { EntityName, type Named } from "../components/EntityName";
import { useLink } from "./scope";

export function EntityLink({ id, name }: Named) {
  const link = useLink();
  const title = name && name !== id ? `${name} (${id})` : id;
  return (
    <a class="entity" href={link("entity", { entity: [id] })} title={title}>
      <EntityName id={id} name={name} />
    </a>
  );
}
