package dev.successor.testkit;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Makes a part that does all that a sound one does, but for one method. */
final class Tamper {
  /** What is done in the method's place. */
  interface Replacement {
    Object apply(Invocation call) throws Exception;
  }

  /** A call of the replaced method. */
  static final class Invocation {
    private final Object real;
    private final Method method;
    private final Object[] arguments;

    private Invocation(Object real, Method method, Object[] arguments) {
      this.real = real;
      this.method = method;
      this.arguments = arguments;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    <A> A argument(int index) {
      return (A) arguments[index];
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    <P> P real() {
      return (P) real;
    }

    /** Calls the sound method, with other arguments if any are given. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    <R> R proceed(Object... others) throws Exception {
      try {
        return (R) method.invoke(real, others.length == 0 ? arguments : others);
      } catch (InvocationTargetException e) {
        throw (Exception) e.getCause();
      }
    }
  }

  private Tamper() {}

  static <T> T with(Class<T> type, T real, String name, Replacement replacement) {
    return type.cast(
        Proxy.newProxyInstance(
            Tamper.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              var call = new Invocation(real, method, arguments);
              return method.getName().equals(name) ? replacement.apply(call) : call.proceed();
            }));
  }
}
