export interface Named {
  id: string;
  name?: string | null;
}

/** The id follows the name, because entities that get confused often share a name. */
export function EntityName({ id, name }: Named) {
  const shown = name ?? id;
  return (
    <>
      <bdi class="name">{shown}</bdi>
      {shown !== id && (
        <>
          {" "}
          <bdi class="id">{id}</bdi>
        </>
      )}
    </>
  );
}
