// Works out the simple functions of editors, and the behavior methods that they call. Nothing is run: a function that
// holds anything but the statements and expressions below gives undefined.
import { Concept } from "../project/concept.ts";
import { Node } from "../project/model.ts";
import type { Aspects } from "./aspects.ts";
import { CORE } from "./editor_ids.ts";
import { CODE, PART } from "./expression_ids.ts";
import { aliasOrName } from "./features.ts";
import { JAVA_METHODS, operate, select, type Value } from "./operations.ts";
import { OPERATORS, textOf, truthOf } from "./operators.ts";

interface Scope {
  /** A concept in a static method of a behavior, and nothing in that of a class. */
  self: Node | Concept | undefined;
  variables: Map<Node, Value>;
}

/** This bounds the work for one function, and so also the depth of the stack. */
const MAX_STEPS = 500;
const GOES_ON = Symbol();
type Outcome = Value | typeof GOES_ON;

export class Evaluator {
  private steps = 0;

  constructor(readonly aspects: Aspects) {}

  /** The result of a concept function for a node. */
  result(fn: Node | undefined, node: Node): Value {
    this.steps = 0;
    return this.body(fn?.childrenIn(PART.functionBody)[0], { self: node, variables: new Map() });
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
    const value = this.statements(list, scope, true);
    return value === GOES_ON ? undefined : value;
  }

  private statements(list: Node | undefined, scope: Scope, isBody: boolean = false): Outcome {
    if (!list || ++this.steps > MAX_STEPS) return undefined;
    const statements = list.childrenIn(PART.statements)
      .filter(({ conceptEntry }) => conceptEntry?.id !== CODE.emptyStatement && conceptEntry?.id !== CODE.comment);
    for (const statement of statements) {
      const value = this.statement(statement, scope, isBody && statement === statements.at(-1));
      if (value !== GOES_ON) return value;
    }
    return GOES_ON;
  }

  private statement(statement: Node, scope: Scope, isLast: boolean): Outcome {
    switch (statement.conceptEntry?.id) {
      case CODE.expressionStatement:
        return isLast ? this.part(statement, PART.expression, scope) : this.assign(statement, scope);
      case CODE.return:
        return this.part(statement, PART.returned, scope);
      case CODE.variableStatement:
        for (const variable of statement.childrenIn(PART.declared)) {
          scope.variables.set(variable, this.part(variable, PART.initializer, scope));
        }
        return GOES_ON;
      case CODE.block:
        return this.statements(statement.childrenIn(PART.block)[0], scope);
      case CODE.if:
        return this.branch(statement, scope);
      case CODE.forEach:
        return this.loop(statement, PART.forEachVariable, PART.forEachInput, scope);
      case CODE.javaForEach:
        return this.loop(statement, PART.javaForEachVariable, PART.javaForEachInput, scope);
    }
  }

  private assign(statement: Node, scope: Scope): Outcome {
    const [assignment] = statement.childrenIn(PART.expression);
    const variable = assignment?.childrenIn(PART.assigned)[0]?.targetIn(PART.declaration);
    if (assignment?.conceptEntry?.id !== CODE.assignment || !variable || !scope.variables.has(variable)) return;
    scope.variables.set(variable, this.part(assignment, PART.assignedValue, scope));
    return GOES_ON;
  }

  private branch(statement: Node, scope: Scope): Outcome {
    for (const clause of [statement, ...statement.childrenIn(PART.elsif)]) {
      const [condition, body] = clause === statement
        ? [PART.ifCondition, PART.then]
        : [PART.elsifCondition, PART.elsifBody];
      const holds = truthOf(this.part(clause, condition, scope));
      if (holds !== false) return holds && this.statements(clause.childrenIn(body)[0], scope);
    }
    const [otherwise] = statement.childrenIn(PART.else);
    if (!otherwise) return GOES_ON;
    return ++this.steps > MAX_STEPS ? undefined : this.statement(otherwise, scope, false);
  }

  private loop(loop: Node, variable: string, input: string, scope: Scope): Outcome {
    const items = this.part(loop, input, scope);
    if (!Array.isArray(items)) return undefined;
    for (const item of items) {
      scope.variables.set(loop.childrenIn(variable)[0], item);
      const value = this.statements(loop.childrenIn(PART.loopBody)[0], scope);
      if (value !== GOES_ON) return value;
    }
    return GOES_ON;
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
      case CODE.constrainedNode:
      case CODE.filteredChild:
      case CODE.presentedTarget:
      case CODE.thisNode:
        return scope.self;
      case CODE.thisConcept:
      case CODE.editedConcept:
        return this.conceptOf(scope.self);
      case CODE.conceptLiteral:
        return this.aspects.project.concepts.follow(expression, PART.literalConcept);
      case CODE.loopVariable:
        return scope.variables.get(expression.targetIn(PART.loopDeclaration)!);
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
      case CODE.conceptCast:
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
      case CODE.localMethodCall:
        return this.call(expression, scope.self, scope);
      case CODE.staticCall:
        return this.javaCall(expression, undefined, scope);
    }
    if (!Object.hasOwn(OPERATORS, id)) return undefined;
    const [left, right] = [part(PART.left), part(PART.right)];
    return left === undefined || right === undefined ? undefined : OPERATORS[id](left, right);
  }

  private dot(expression: Node, scope: Scope): Value {
    const [operation] = expression.childrenIn(PART.operation);
    const operand = this.part(expression, PART.operand, scope);
    if (!operation || operand === undefined) return undefined;
    switch (operation.conceptEntry?.id) {
      case CODE.presentation:
        return operand instanceof Node ? this.presentationOf(operand) : undefined;
      case CODE.methodCall:
      case CODE.movedMethodCall:
        return operand instanceof Node || operand instanceof Concept ? this.call(operation, operand, scope) : undefined;
      case CODE.javaCall:
        return this.javaCall(operation, operand, scope);
      case CODE.where:
      case CODE.findFirst:
      case CODE.any:
      case CODE.all:
        return Array.isArray(operand) ? this.filter(operation, operand, scope) : undefined;
    }
    return operate(operation, operand, this.argumentOf(operation, scope), this.aspects);
  }

  /** Each operation has its own role for a concept, which is named or computed, and may lie within a parameter. */
  private argumentOf(operation: Node, scope: Scope): Value {
    if (operation.conceptEntry?.id === CODE.hasValue) return this.part(operation, PART.comparedValue, scope);
    const parameters = operation.childrenIn(PART.operationParameters);
    const [argument] = parameters.length > 0 ? parameters.flatMap(({ children }) => children) : operation.children;
    if (argument?.referenceIn(PART.concept) === undefined) {
      return argument && this.part(argument, PART.computedConcept, scope);
    }
    return this.aspects.project.concepts.follow(argument, PART.concept);
  }

  private filter(operation: Node, nodes: Node[], scope: Scope): Value {
    const [closure] = operation.childrenIn(PART.closure);
    const found = closure && select(nodes, (node) => {
      scope.variables.set(closure.childrenIn(PART.closureParameters)[0], node);
      return truthOf(this.body(closure.childrenIn(PART.closureBody)[0], scope));
    });
    const id = operation.conceptEntry?.id;
    if (!found || id === CODE.where) return found;
    return id === CODE.findFirst
      ? found[0] ?? null
      : id === CODE.any
      ? found.length > 0
      : found.length === nodes.length;
  }

  /** Of a behavior method, which a subconcept may override. */
  private call(call: Node, self: Scope["self"], scope: Scope): Value {
    const [called, concept] = [call.targetIn(PART.method), this.conceptOf(self)];
    const value = this.invoke(called && concept && this.aspects.methodFor(concept, called), call, self, scope);
    const isPresentation = self instanceof Node && calledId(call) === CORE.getPresentation;
    return value === undefined && isPresentation ? self.name : value;
  }

  /** Without an operand, of a static method. */
  private javaCall(call: Node, operand: Value, scope: Scope): Value {
    const [name] = calledId(call).split("(");
    if (Object.hasOwn(JAVA_METHODS, name)) return JAVA_METHODS[name](operand, this.part(call, PART.arguments, scope));
    return operand === undefined ? this.invoke(call.targetIn(PART.method), call, undefined, scope) : undefined;
  }

  private invoke(method: Node | undefined, call: Node, self: Scope["self"], scope: Scope): Value {
    if (!method) return undefined;
    const values = call.childrenIn(PART.arguments).map((argument) => this.expression(argument, scope));
    const variables = new Map(method.childrenIn(PART.parameters).map((parameter, at) => [parameter, values[at]]));
    return this.body(method.childrenIn(PART.methodBody)[0], { self, variables });
  }

  private conceptOf(self: Scope["self"]): Concept | undefined {
    return self instanceof Node ? this.aspects.conceptOf(self) : self;
  }
}

function calledId(call: Node): string {
  const reference = call.referenceIn(PART.method);
  return reference === undefined ? "" : call.document.targetIdOf(reference);
}
