// Prints what the given scripts and styles ask of a browser, under the keys of MDN's compatibility data.
// Its argument is a JSON file: {scripts, styles, paths}. browser_support.py judges what it finds.
import * as css from "css-tree";
import ts from "typescript";

/**
 * The first of `keys` that MDN knows is the feature. A key that begins with "*." is a member of an unknown type.
 * @typedef {{file: string, line: number, keys: string[]}} Use
 */

const SYNTAX = new Map([
  [ts.SyntaxKind.ClassStaticBlockDeclaration, "javascript.classes.static.initialization_blocks"],
  [ts.SyntaxKind.PrivateIdentifier, "javascript.classes.private_class_methods"],
  [ts.SyntaxKind.ImportAttributes, "javascript.statements.import.import_attributes"],
]);
/** @type {[RegExp, string][]} */
const PATTERN_PARTS = [
  [/\(\?<[=!]/, "javascript.regular_expressions.lookbehind_assertion"],
  [/\(\?[ims-]+:/, "javascript.regular_expressions.modifier"],
  [/\/\w*v\w*$/, "javascript.builtins.RegExp.unicodeSets"],
  [/\/\w*d\w*$/, "javascript.builtins.RegExp.hasIndices"],
];
/** @type {[RegExp, string][]} */
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];
const FUNCTION_FAMILIES = ["", "color.", "gradient.", "image.", "easing-function.", "basic-shape."];

/** @type {Use[]} */
const uses = [];
// The names of our own methods, which an untyped call may mean.
const ourMethods = new Set();
/** @type {{scripts: string[], styles: string[], paths: Record<string, string[]>}} */
const { scripts, styles, paths } = JSON.parse(ts.sys.readFile(ts.sys.args[0]) ?? "");
const program = ts.createProgram(scripts, {
  allowJs: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
  paths,
});
const checker = program.getTypeChecker();

/** @param {ts.Symbol | undefined} symbol */
const isOurs = (symbol) =>
  symbol?.declarations?.every((each) => !program.isSourceFileDefaultLibrary(each.getSourceFile())) ?? false;

/** @param {string} name */
const globalKeys = (name) => [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`];

/**
 * The type's name, and those of the types that it extends.
 * @param {ts.Type} type
 * @returns {string[]}
 */
function namesOf(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(namesOf);
  const apparent = checker.getApparentType(type);
  const symbol = checker.isTupleType(apparent) ? undefined : apparent.getSymbol();
  if (!symbol) return checker.isTupleType(apparent) ? ["Array"] : [];
  const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
  const name = symbol.name.replace(/^Readonly|Constructor$/, "").replace(/^IteratorObject$/, "Iterator");
  return [name, ...bases.flatMap(namesOf)];
}

/** @param {ts.PropertyAccessExpression} access */
function memberKeys({ expression, name, parent }) {
  if (isOurs(checker.getSymbolAtLocation(name))) return [];
  const owner = expression.getText();
  if (owner === "window" || owner === "globalThis") return globalKeys(name.text);
  const type = checker.getTypeAtLocation(expression);
  const keys = [...namesOf(type), owner].flatMap((each) =>
    globalKeys(each).flatMap((key) => [`${key}.${name.text}`, `${key}.${name.text}_static`]),
  );
  // A field of untyped data is most likely the server's, but a method is the browser's.
  const isUntypedCall = type.flags & ts.TypeFlags.Any && ts.isCallExpression(parent) && parent.expression === name.parent;
  return [...keys, ...(isUntypedCall ? [`*.${name.text}`] : [])];
}

/**
 * @param {ts.Node} node
 * @returns {string[][]}
 */
function scriptFeatures(node) {
  if (ts.isPropertyAccessExpression(node)) return isProbed(node) ? [] : [memberKeys(node)];
  if (ts.isIdentifier(node)) {
    const isName = "name" in node.parent && node.parent.name === node;
    const isKey = "propertyName" in node.parent && node.parent.propertyName === node;
    return isName || isKey || isOurs(checker.getSymbolAtLocation(node)) ? [] : [globalKeys(node.text)];
  }
  if (ts.isRegularExpressionLiteral(node)) {
    return PATTERN_PARTS.filter(([part]) => part.test(node.text)).map(([, key]) => [key]);
  }
  const key = SYNTAX.get(node.kind);
  return key ? [[key]] : [];
}

/** @param {ts.Node} node Whether it is used as in `navigator.vibrate?.()`, which any browser survives. */
function isProbed({ parent }) {
  return (ts.isCallExpression(parent) || ts.isPropertyAccessExpression(parent)) && Boolean(parent.questionDotToken);
}

/** @param {string} file */
function readScript(file) {
  const source = /** @type {ts.SourceFile} */ (program.getSourceFile(file));
  /** @param {ts.Node} node */
  function visit(node) {
    const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    uses.push(...scriptFeatures(node).map((keys) => ({ file, line, keys })));
    if (ts.isMethodDeclaration(node) || ts.isFunctionDeclaration(node)) ourMethods.add(`*.${node.name?.getText()}`);
    node.forEachChild(visit);
  }
  visit(source);
}

/**
 * @param {css.CssNode} node
 * @param {css.WalkContext} around
 * @returns {string[]}
 */
function styleFeature(node, { atrule, declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "NestingSelector":
    case "Raw":
      // The parser leaves a nested rule that has no "&" unread.
      return rule && (node.type !== "Raw" || node.value.includes("{")) ? ["css.selectors.nesting"] : [];
    case "Declaration":
      return [atrule && !rule ? `css.at-rules.${atrule.name}.${node.property}` : `css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`css.properties.${declaration.property}.${node.name}`] : [];
    case "Function":
      return FUNCTION_FAMILIES.map((family) => `css.types.${family}${node.name}`);
    case "Dimension":
      return [`css.types.length.${UNITS.find(([start]) => start.test(node.unit))?.[1] ?? node.unit}`];
    default:
      return [];
  }
}

/**
 * Whether an earlier declaration of the rule sets the same property, perhaps with a prefix.
 * @param {css.Declaration} declaration
 * @param {css.Block | null} block
 */
function hasFallback(declaration, block) {
  const all = block?.children.toArray() ?? [];
  const same = [declaration.property, `-webkit-${declaration.property}`];
  return all.slice(0, all.indexOf(declaration)).some((each) => "property" in each && same.includes(each.property));
}

/** @param {string} file */
function readStyle(file) {
  const sheet = css.parse(ts.sys.readFile(file) ?? "", { positions: true, parseCustomProperty: true });
  css.walk(sheet, function (node) {
    const declaration = node.type === "Declaration" ? node : this.declaration;
    if (declaration && hasFallback(declaration, this.block)) return;
    // What has a vendor's prefix is meant for one browser alone.
    const keys = styleFeature(node, this).filter((key) => !key.includes(".-"));
    uses.push({ file, line: node.loc?.start.line ?? 0, keys });
  });
}

scripts.forEach(readScript);
styles.forEach(readStyle);
for (const use of uses) use.keys = use.keys.filter((key) => !ourMethods.has(key));
console.log(JSON.stringify(uses.filter(({ keys }) => keys.length)));
