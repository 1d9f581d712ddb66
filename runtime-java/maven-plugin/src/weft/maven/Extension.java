package weft.maven;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/**
 * What a goal cannot do for itself. It puts the weaving last in its phase, after every compiler, whatever the order of
 * the plugins. It has the classes compiled again when they first meet a record of releases. And it shows each other
 * goal the woven copies of dependencies in place of the originals.
 */
public final class Extension extends AbstractMavenLifecycleParticipant {
    static final String PLUGIN = "weft:weft-maven-plugin";

    /** The executions of a POM have priority 0, and those of a phase run from the lowest. */
    private static final int AFTER_OTHERS = 1000;

    /** Maven calls this. */
    public Extension() {}

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        for (MavenProject project : session.getProjects()) {
            Plugin plugin = project.getPlugin(PLUGIN);
            if (plugin != null) {
                for (PluginExecution execution : plugin.getExecutions()) {
                    execution.setPriority(AFTER_OTHERS);
                }
                try {
                    new Releases(session, project).recompileIfNeeded();
                } catch (IOException failure) {
                    throw new MavenExecutionException("Weft cannot have the classes compiled again", failure);
                }
            }
        }

        // Only this listener hears of a goal after its dependencies are resolved and before its parameters are set.
        MavenExecutionRequest request = session.getRequest();
        ExecutionListener next = request.getExecutionListener();
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("mojoStarted")) {
                showWovenCopies((ExecutionEvent) arguments[0]);
            }
            try {
                return next == null ? null : method.invoke(next, arguments);
            } catch (InvocationTargetException wrapped) {
                throw wrapped.getCause();
            }
        };
        request.setExecutionListener((ExecutionListener) Proxy.newProxyInstance(
                Extension.class.getClassLoader(), new Class<?>[] {ExecutionListener.class}, handler));
    }

    /** Maven lists a project's artifacts afresh for each goal, so this lasts for one, and changes no cache. */
    private static void showWovenCopies(ExecutionEvent event) throws IOException {
        MavenProject project = event.getProject();
        MojoExecution goal = event.getMojoExecution();
        if (project.getPlugin(PLUGIN) != null && !PLUGIN.equals(goal.getGroupId() + ":" + goal.getArtifactId())) {
            WovenCopies copies = new WovenCopies(project);
            if (!copies.isEmpty()) {
                project.setArtifacts(copies.substitute(project.getArtifacts()));
            }
        }
    }
}
