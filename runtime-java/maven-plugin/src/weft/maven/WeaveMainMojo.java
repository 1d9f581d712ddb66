package weft.maven;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Weaves the named dependencies, then the main classes. */
@Mojo(name = "weave-main", defaultPhase = LifecyclePhase.COMPILE,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class WeaveMainMojo extends WeaveMojo {
    /** Maven calls this. */
    public WeaveMainMojo() {
        super(Classes.MAIN);
    }
}
