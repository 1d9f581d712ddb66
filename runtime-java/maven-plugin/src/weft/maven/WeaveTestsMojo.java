package weft.maven;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Weaves the named dependencies that only tests use, then the test classes. */
@Mojo(name = "weave-tests", defaultPhase = LifecyclePhase.TEST_COMPILE,
        requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
public final class WeaveTestsMojo extends WeaveMojo {
    /** Maven calls this. */
    public WeaveTestsMojo() {
        super(Classes.TESTS);
    }
}
