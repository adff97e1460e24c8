// Where the language server takes the page's files to lie.

export const folder = "/work";

export const uriOf = (path: string) => `file://${folder}/${path.split("/").map(encodeURIComponent).join("/")}`;
/** Of one of the page's files, or of a bundled one. */
export const pathOf = (uri: string) => decodeURIComponent(uri.replace(/^file:\/\/\/\w+\//, ""));
