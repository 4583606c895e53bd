// Works out the simple functions of editors, and the behavior methods that they call. Nothing is run: a function that
// holds anything but the statements and expressions below gives undefined.
import { Node } from "../project/model.ts";
import type { Aspects } from "./aspects.ts";
import { CORE } from "./editor_ids.ts";
import { CODE, PART } from "./expression_ids.ts";
import { aliasOrName } from "./features.ts";
import { operate, type Value } from "./operations.ts";

interface Scope {
  node: Node;
  variables: Map<Node, Value>;
}

/** These bound the work for one function, and so also the depth of the stack and the length of a text. */
const MAX_STEPS = 500;
const MAX_TEXT = 10_000;
const GOES_ON = Symbol();

export class Evaluator {
  private steps = 0;

  constructor(private readonly aspects: Aspects) {}

  /** The result of a concept function for a node. */
  result(fn: Node | undefined, node: Node): Value {
    this.steps = 0;
    return this.body(fn?.childrenIn(PART.functionBody)[0], { node, variables: new Map() });
  }

  decide(fn: Node | undefined, node: Node): boolean | undefined {
    return truthOf(this.result(fn, node));
  }

  text(fn: Node | undefined, node: Node): string | undefined {
    const value = this.result(fn, node);
    return value === null ? "" : textOf(value);
  }

  /** What `getPresentation` gives, or else the node's name. */
  presentationOf(node: Node): string | undefined {
    const concept = this.aspects.conceptOf(node);
    return node.name ?? (concept && aliasOrName(concept));
  }

  private body(list: Node | undefined, scope: Scope): Value {
    const value = list && this.statements(list, scope, true);
    return value === GOES_ON ? undefined : value;
  }

  private statements(list: Node, scope: Scope, isBody: boolean = false): Value | typeof GOES_ON {
    if (++this.steps > MAX_STEPS) return undefined;
    const statements = list.childrenIn(PART.statements)
      .filter(({ conceptEntry }) => conceptEntry?.id !== CODE.emptyStatement && conceptEntry?.id !== CODE.comment);
    for (const statement of statements) {
      const value = this.statement(statement, scope, isBody && statement === statements.at(-1));
      if (value !== GOES_ON) return value;
    }
    return GOES_ON;
  }

  private statement(statement: Node, scope: Scope, isLast: boolean): Value | typeof GOES_ON {
    switch (statement.conceptEntry?.id) {
      case CODE.expressionStatement:
        return isLast ? this.part(statement, PART.expression, scope) : undefined;
      case CODE.return:
        return this.part(statement, PART.returned, scope);
      case CODE.variableStatement:
        for (const variable of statement.childrenIn(PART.declared)) {
          scope.variables.set(variable, this.part(variable, PART.initializer, scope));
        }
        return GOES_ON;
      case CODE.if: {
        const holds = truthOf(this.part(statement, PART.ifCondition, scope));
        if (holds === undefined || (!holds && statement.childrenIn(PART.elsif).length > 0)) return undefined;
        const [branch] = statement.childrenIn(holds ? PART.then : PART.else);
        // An else branch is a block, whose only child is its statements.
        const list = holds ? branch : branch?.children.length === 1 ? branch.children[0] : undefined;
        return list?.conceptEntry?.id === CODE.statementList
          ? this.statements(list, scope)
          : branch
          ? undefined
          : GOES_ON;
      }
    }
  }

  private part(owner: Node, role: string, scope: Scope): Value {
    const [expression] = owner.childrenIn(role);
    return expression && this.expression(expression, scope);
  }

  private expression(expression: Node, scope: Scope): Value {
    if (++this.steps > MAX_STEPS) return undefined;
    const part = (role: string): Value => this.part(expression, role, scope);
    const id = expression.conceptEntry?.id ?? "";
    switch (id) {
      case CODE.editedNode:
      case CODE.thisNode:
        return scope.node;
      case CODE.variable:
        return scope.variables.get(expression.targetIn(PART.declaration)!);
      case CODE.null:
        return null;
      case CODE.boolean:
        return expression.valueIn(PART.boolean) === "true";
      case CODE.integer:
        return Number(expression.valueIn(PART.integer) ?? 0);
      case CODE.string:
        return (expression.valueIn(PART.string) ?? "").replace(/\\(["'\\])/g, "$1");
      case CODE.parentheses:
        return part(PART.inParentheses);
      case CODE.cast:
        return part(expression.childrenIn(PART.cast).length > 0 ? PART.cast : PART.oldCast);
      case CODE.not: {
        const holds = truthOf(part(PART.negated));
        return holds === undefined ? undefined : !holds;
      }
      case CODE.and:
      case CODE.or: {
        const decisive = id === CODE.or, left = truthOf(part(PART.left));
        if (left === decisive) return decisive;
        const right = truthOf(part(PART.right));
        return right === decisive || left !== undefined ? right : undefined;
      }
      case CODE.ternary: {
        const holds = truthOf(part(PART.condition));
        return holds === undefined ? undefined : part(holds ? PART.ifTrue : PART.ifFalse);
      }
      case CODE.dot:
        return this.dot(expression, scope);
    }
    if (!Object.hasOwn(OPERATORS, id)) return undefined;
    const [left, right] = [part(PART.left), part(PART.right)];
    return left === undefined || right === undefined ? undefined : OPERATORS[id](left, right);
  }

  private dot(expression: Node, scope: Scope): Value {
    const [operation] = expression.childrenIn(PART.operation);
    const operand = this.part(expression, PART.operand, scope);
    if (!operation || operand === undefined) return undefined;
    const id = operation.conceptEntry?.id;
    if (!(operand instanceof Node)) return operate(operation, operand, this.aspects);
    if (id === CODE.presentation) return this.presentationOf(operand);
    return id === CODE.methodCall ? this.call(operation, operand, scope) : operate(operation, operand, this.aspects);
  }

  private call(call: Node, node: Node, scope: Scope): Value {
    const [called, concept] = [call.targetIn(PART.method), this.aspects.conceptOf(node)];
    const method = called && concept && this.aspects.methodFor(concept, called);
    const values = call.childrenIn(PART.arguments).map((argument) => this.expression(argument, scope));
    const variables = new Map(method?.childrenIn(PART.parameters).map((parameter, at) => [parameter, values[at]]));
    const value = this.body(method?.childrenIn(PART.methodBody)[0], { node, variables });
    const reference = call.referenceIn(PART.method);
    const isPresentation = reference !== undefined && call.document.targetIdOf(reference) === CORE.getPresentation;
    return value === undefined && isPresentation ? node.name : value;
  }
}

/** A boolean property whose declaration is not at hand reads as its text, or as null. */
function truthOf(value: Value): boolean | undefined {
  if (typeof value === "boolean") return value;
  return value === null || value === "false" ? false : value === "true" ? true : undefined;
}

function textOf(value: Value): string | undefined {
  return value === undefined || typeof value === "object" ? undefined : String(value);
}

function areEqual(left: Value, right: Value): boolean | undefined {
  const kinds = [left, right].map((value) => typeof value);
  if (kinds.includes("boolean")) return truthOf(left) === truthOf(right);
  return kinds[0] === kinds[1] || left === null || right === null ? left === right : undefined;
}

function differ(left: Value, right: Value): boolean | undefined {
  const equal = areEqual(left, right);
  return equal === undefined ? undefined : !equal;
}

type Operator = (left: Value, right: Value) => Value;

function numeric(operator: (left: number, right: number) => Value): Operator {
  return (left, right) => typeof left === "number" && typeof right === "number" ? operator(left, right) : undefined;
}

const OPERATORS: Record<string, Operator> = {
  [CODE.equals]: areEqual,
  [CODE.safeEquals]: areEqual,
  [CODE.notEquals]: differ,
  [CODE.safeNotEquals]: differ,
  [CODE.greater]: numeric((left, right) => left > right),
  [CODE.less]: numeric((left, right) => left < right),
  [CODE.atLeast]: numeric((left, right) => left >= right),
  [CODE.atMost]: numeric((left, right) => left <= right),
  [CODE.minus]: numeric((left, right) => left - right),
  [CODE.plus]: (left, right) => {
    if (typeof left === "number" && typeof right === "number") return left + right;
    const [start, end] = [textOf(left), textOf(right)];
    return start === undefined || end === undefined || start.length + end.length > MAX_TEXT ? undefined : start + end;
  },
};
