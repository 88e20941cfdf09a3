package questioner.runtime.run;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import questioner.runtime.meter.Meter;
import questioner.runtime.values.Value;

/** A function that a plan passes as an argument. questioner.engine.inputs.value_types.functions writes its formula. */
final class Lambda implements InvocationHandler {
  /** What a function that returns nothing was called with. */
  final List<Object> calls = new ArrayList<>();

  private final Value body;
  private final Inputs inputs;

  private Lambda(Value body, Inputs inputs) {
    this.body = body;
    this.inputs = inputs;
  }

  static Object make(Value value, Class<?> type, Inputs inputs) {
    return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Lambda(value.item(0), inputs));
  }

  /** Null unless the object is one of these. */
  static Lambda behind(Object object) {
    return object instanceof Proxy && Proxy.getInvocationHandler(object) instanceof Lambda lambda ? lambda : null;
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    Meter.tick();
    if (method.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    } else if (method.getDeclaringClass() != Object.class) {
      return evaluate(body, arguments == null ? new Object[0] : arguments);
    }
    return switch (method.getName()) {
      case "equals" -> proxy == arguments[0];
      case "hashCode" -> 1;
      default -> "a function";
    };
  }

  private Object evaluate(Value formula, Object[] arguments) throws ReflectiveOperationException, Inputs.Unavailable {
    if (formula.kind() != Value.Kind.FORMULA) {
      return inputs.make(formula);
    }
    Object a = formula.items().isEmpty() ? null : evaluate(formula.item(0), arguments);
    Object b = formula.items().size() < 2 ? null : evaluate(formula.item(1), arguments);
    return switch (formula.text()) {
      case "x" -> arguments[0];
      case "y" -> arguments[1];
      case "note" -> note(arguments);
      case "." -> Members.read(a, (String) b);
      case "length" -> ((String) a).length();
      case "toUpperCase" -> ((String) a).toUpperCase(Locale.ROOT);
      case "contains" -> ((String) a).contains((String) b);
      case "compareTo" -> compare(a, b);
      case "<" -> compare(a, b) < 0;
      case ">" -> compare(a, b) > 0;
      case "==" -> compare(a, b) == 0;
      case "max" -> compare(a, b) < 0 ? b : a;
      case "+" -> a instanceof String || b instanceof String ? "" + a + b : arithmetic("+", (Number) a, (Number) b);
      default -> arithmetic(formula.text(), (Number) a, (Number) b);
    };
  }

  private Object note(Object[] arguments) {
    calls.add(arguments.length == 1 ? arguments[0] : new ArrayList<>(Arrays.asList(arguments)));
    return null;
  }

  @SuppressWarnings("unchecked") // A formula compares only values of one type.
  private static int compare(Object a, Object b) {
    return ((Comparable<Object>) a).compareTo(b);
  }

  private static Object arithmetic(String operator, Number a, Number b) {
    if (a instanceof Double || b instanceof Double) {
      return operator.equals("+") ? a.doubleValue() + b.doubleValue()
          : operator.equals("-") ? a.doubleValue() - b.doubleValue() : a.doubleValue() * b.doubleValue();
    }
    long result = switch (operator) {
      case "+" -> a.longValue() + b.longValue();
      case "-" -> a.longValue() - b.longValue();
      case "*" -> a.longValue() * b.longValue();
      default -> a.longValue() % b.longValue();
    };
    return a instanceof Long || b instanceof Long ? (Object) result : (Object) (int) result;
  }
}
