// Reads a dropped folder, for the workbench and for the layout editor.

/**
 * Yields the files below a folder, hidden ones aside, by their paths from it.
 * @param {FileSystemEntry} folder
 * @returns {AsyncGenerator<{path: string, file: File}>}
 */
export async function* walk(folder, prefix = "") {
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise(reader.readEntries.bind(reader));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const entry of batch.filter(({ name }) => !name.startsWith("."))) {
      const path = prefix + entry.name;
      if (entry.isDirectory) yield* walk(entry, `${path}/`);
      else yield { path, file: await fileOf(entry) };
    }
  }
}

/**
 * @param {FileSystemEntry} entry one that is no folder
 * @returns {Promise<File>}
 */
export const fileOf = (entry) => new Promise(/** @type {FileSystemFileEntry} */ (entry).file.bind(entry));
