package dev.successor.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A supplier that does all that another does, with a hook, and is marked as a test double. It is a
 * proxy so that it keeps interfaces that this module cannot name, such as a tool supplier's.
 */
final class LabelledSupplier implements InvocationHandler {
  private final Object real;
  private final Runnable beforeEachCall;

  private LabelledSupplier(Object real, Runnable beforeEachCall) {
    this.real = real;
    this.beforeEachCall = beforeEachCall;
  }

  static ComputerSupplier of(ComputerSupplier real, Runnable beforeEachCall) {
    return proxy(ComputerSupplier.class, real, beforeEachCall);
  }

  private static <T> T proxy(Class<T> type, T real, Runnable beforeEachCall) {
    Class<?>[] interfaces =
        Stream.concat(Stream.of(type), Stream.of(real.getClass().getInterfaces()))
            .filter(each -> type.isAssignableFrom(each) && Modifier.isPublic(each.getModifiers()))
            .distinct()
            .toArray(Class<?>[]::new);
    return type.cast(
        Proxy.newProxyInstance(
            real.getClass().getClassLoader(),
            interfaces,
            new LabelledSupplier(real, beforeEachCall)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("equals")) {
      return proxy == arguments[0];
    } else if (method.getName().equals("advise")) {
      beforeEachCall.run();
    }
    Object answer;
    try {
      answer = method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNullElse(e.getCause(), e);
    }
    if (answer instanceof Conversation conversation) {
      return proxy(Conversation.class, conversation, beforeEachCall);
    }
    return answer instanceof SupplierIdentity identity ? identity.asTestDouble() : answer;
  }
}
