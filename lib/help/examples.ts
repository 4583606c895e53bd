// The pages of `mops examples`. The tests run every line that starts with `$` in the example project.
import type { Page } from "./topics.ts";

export const EXAMPLES: Record<string, Page> = {
  check: {
    summary: "Find every fault of a project, or only the new ones.",
    text: `Check the project, or one module with all that depends on it:
  $ mops check
  $ mops check languages/shop.lang

Report only what your changes broke, or what the next commit would:
  $ mops check --since HEAD
  $ mops check --staged`,
  },
  validate: {
    summary: "Check one model, a project, or only what is new.",
    text: `Check the model that you edited:
  $ mops validate solutions/shop/models/shop.stock

Also check its references to and from other models, and its nodes against their language:
  $ mops validate --layers project,semantic solutions/shop/models/shop.stock

Record the faults that a project has today, and from then on fail only on new ones:
  $ mops validate --recursive --json . > baseline.json
  $ mops validate --recursive --baseline baseline.json .

Check what git sees as changed:
  $ git diff --name-only --no-renames HEAD | mops validate --whole-model --files-from -

Apply the team's own rules to the project, or to one model:
  $ mops validate --spec mops.yaml
  $ mops validate --spec mops.yaml solutions/shop/models/shop.stock`,
  },
  navigate: {
    summary: "See what a project, model or node holds.",
    text: `List the modules and their models:
  $ mops list --depth 2

Count a model's roots by concept, then open one:
  $ mops list --summary shop.stock
  $ mops list --depth 2 shop .stock Classics

Read a root in the notation of its language, or as an outline with IDs:
  $ mops render node shop.stock 5Kq0aB7xL2a
  $ mops render node --outline shop.stock 5Kq0aB7xL2a

Show the node behind an ID in a finding, with its ancestors but without its children:
  $ mops get node --ancestry --depth 0 shop.stock 5Kq0aB7xL2b`,
  },
  search: {
    summary: "Find roots by name, nodes by concept, and references.",
    text: `Find a root by the starts of its words:
  $ mops find root-by-name JA

Find the nodes of a concept and its subconcepts in one module:
  $ mops find instances Item in shop

Before deleting a node, see who refers to it:
  $ mops find usages shop.people 7Hn2cD9yM4a

Feed results into another command:
  $ mops find instances Review --refs-only | xargs -n 1 mops get node`,
  },
  libraries: {
    summary: "Use the languages in jars, and see why a module does not load.",
    text: `Add a folder of jars or modules for one run; --mps-home DIR adds MPS's own languages:
  $ mops --library languages find instances Item in /

State it once for everyone:
  $ echo '{ "version": 1, "libraries": ["languages"] }' > mops.json

See which modules MPS could not load, and why:
  $ mops diagnose project
  $ mops diagnose module shop`,
  },
  editing: {
    summary: "Change models by a batch of operations.",
    text: `Rename a node. The references to it, in any model, get its new name too:
  $ echo '{"operations": [{"op": "setProperty", "target": "shop.people/7Hn2cD9yM4a", "name": "name", "value": "J. Austen"}]}' | mops edit model

Add a root, and refer to it by an alias:
  $ echo '{"operations": [{"op": "addRoot", "model": "shop.people", "concept": "Person", "as": "anne", "properties": [{"name": "name", "value": "Anne"}]}, {"op": "setReference", "target": "shop.stock/5Kq0aB7xL2c", "role": "author", "to": "$anne"}]}' | mops edit model

Copy a node, and change something inside the copy:
  $ echo '{"operations": [{"op": "copyAsChild", "target": "shop.stock/5Kq0aB7xL2a", "role": "books", "source": "shop.stock/5Kq0aB7xL2b", "as": "copy"}, {"op": "setProperty", "target": "$copy/price", "name": "amount", "value": 9}]}' | mops edit model

Declare a concept that extends another, with a property, children and a reference. Its IDs are given for you:
  $ echo '{"operations": [{"op": "addRoot", "model": "shop.lang.structure", "concept": "ConceptDeclaration", "properties": [{"name": "name", "value": "Audiobook"}], "references": [{"role": "extends", "to": "shop.lang.structure/Item"}], "children": [{"role": "propertyDeclaration", "concept": "PropertyDeclaration", "properties": [{"name": "name", "value": "minutes"}], "references": [{"role": "dataType", "to": "jetbrains.mps.lang.core.structure/integer"}]}, {"role": "linkDeclaration", "concept": "LinkDeclaration", "properties": [{"name": "role", "value": "extras"}, {"name": "metaClass", "value": "aggregation"}, {"name": "sourceCardinality", "value": "0..n"}], "references": [{"role": "target", "to": "shop.lang.structure/Item"}]}, {"role": "linkDeclaration", "concept": "LinkDeclaration", "properties": [{"name": "role", "value": "narrator"}], "references": [{"role": "target", "to": "shop.lang.structure/Person"}]}]}]}' | mops edit model

That model also has string, boolean, BaseConcept and INamedConcept.

Declare an enumeration, and a property of that type. Like a concept, it belongs in the structure model:
  $ echo '{"operations": [{"op": "addRoot", "model": "shop.lang.structure", "concept": "EnumerationDeclaration", "as": "state", "properties": [{"name": "name", "value": "State"}], "children": [{"role": "members", "concept": "EnumerationMemberDeclaration", "properties": [{"name": "name", "value": "used"}]}]}, {"op": "addChild", "target": "shop.lang.structure/Book", "role": "propertyDeclaration", "concept": "PropertyDeclaration", "properties": [{"name": "name", "value": "state"}], "references": [{"role": "dataType", "to": "$state"}]}]}' | mops edit model

See which files a move to another model would change, and whether it would be blocked:
  $ echo '{"operations": [{"op": "moveAsRoot", "target": "shop.people/7Hn2cD9yM4a", "model": "shop.stock"}]}' | mops edit model --dry-run

Compute the operations in a script, here one for each book:
  $ echo 'for (const book of findInstances("Book")) edit([{op: "setProperty", target: book, name: "isbn", value: book.id}])' | mops code run --language javascript

Look up the fields of an operation:
  $ mops explain edit.wrap`,
  },
  git: {
    summary: "Review and merge models as nodes.",
    text: `See what changed since the last commit, in the last commit, and in this branch since it left another:
  $ mops diff HEAD
  $ mops diff 'HEAD^!'
  $ mops diff main...HEAD -- solutions

Make git diff and git log -p show outlines in place of XML:
  $ git config diff.mops.textconv 'mops textconv'
  $ printf '%s diff=mops\\n' '*.mps' '*.mpsr' .model '*.mpb' >> .gitattributes

Install the merge driver for models; descriptors and modules.xml can have it too:
  $ git config merge.mops.driver 'mops merge -- %O %A %B %P'
  $ printf '%s merge=mops\\n' '*.mps' '*.mpsr' .model >> .gitattributes`,
  },
  ids: {
    summary: "Get IDs for new nodes, and respell existing ones.",
    text: `Get three unused IDs for new nodes:
  $ mops generate-ids shop.stock 3

Turn the decimal ID of a node reference into the spelling of the XML:
  $ mops convert-id 6636617730080837771`,
  },
};
