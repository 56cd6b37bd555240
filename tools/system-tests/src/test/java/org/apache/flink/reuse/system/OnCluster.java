package org.apache.flink.reuse.system;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestWatcher;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tests on real processes. They run if a distribution is named, and may take a {@link Testbed}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("cluster")
@EnabledIfSystemProperty(named = Fixtures.FLINK_HOME, matches = ".+")
@ExtendWith(OnCluster.SharedTestbed.class)
@interface OnCluster {
    final class SharedTestbed
            implements ParameterResolver, TestWatcher, LifecycleMethodExecutionExceptionHandler {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Testbed.class;
        }

        @Override
        public Testbed resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return testbed(context);
        }

        @Override
        public void testFailed(ExtensionContext context, Throwable cause) {
            testbed(context).keepFiles();
        }

        @Override
        public void handleBeforeAllMethodExecutionException(
                ExtensionContext context, Throwable cause) throws Throwable {
            testFailed(context, cause);
            throw cause;
        }

        private static Testbed testbed(ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(Testbed.class);
        }
    }
}
