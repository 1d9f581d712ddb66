package weft.maven;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Does the work of both other goals, in the phase that Kilim uses. */
@Mojo(name = "weave", defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
        requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
public final class WeaveAllMojo extends WeaveMojo {
    /** Maven calls this. */
    public WeaveAllMojo() {
        super(Classes.ALL);
    }
}
